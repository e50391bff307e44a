import { DAY, HOUR, MINUTE, SECOND } from "@/core/time";

export const RETRY_FOR = DAY;
/** A mail server is the operator's to mend, and that can take longer than a weekend. */
export const RETRY_MAIL_FOR = 30 * DAY;

export const retryFor = (format: string): number => (format === "mail" ? RETRY_MAIL_FOR : RETRY_FOR);

/** After 5 s, then twice as long each time up to an hour; or when the receiver asks, if that is later. */
export function retryDelay(failures: number, retryAfter: string | null, now: number): number {
  const backoff = Math.min(HOUR, 5 * SECOND * 2 ** (failures - 1));
  if (retryAfter === null) return backoff;
  const asked = /^\d+$/.test(retryAfter.trim()) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - now;
  if (Number.isNaN(asked)) return backoff;
  // On a first failure, Retry-After is obeyed as sent. After that it can only lengthen the wait.
  return Math.min(RETRY_FOR, Math.max(asked, failures === 1 ? SECOND : backoff));
}

/** Mail follows within minutes of its server's return. What the server refused for good is offered only hourly. */
export function mailRetryDelay(failures: number, smtpCode: number | null): number {
  return Math.min(retryDelay(failures, null, 0), (smtpCode ?? 0) >= 500 ? HOUR : 5 * MINUTE);
}

/** How long to leave a failing receiver alone altogether. Unless it asks for more, a new alert waits a minute at most. */
export function pauseAfter(failures: number, retryAfter: string | null, now: number): number {
  return Math.max(
    retryDelay(1, retryAfter, now),
    retryAfter ? 0 : Math.min(MINUTE, retryDelay(failures, null, now)),
  );
}
