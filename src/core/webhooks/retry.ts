import { DAY, HOUR, MINUTE, SECOND } from "@/core/time";

export const RETRY_FOR = DAY;

/** After 5 s, then twice as long each time up to an hour; or when the receiver asks, if that is later. */
export function retryDelay(failures: number, retryAfter: string | null, now: number): number {
  const backoff = Math.min(HOUR, 5 * SECOND * 2 ** (failures - 1));
  if (retryAfter === null) return backoff;
  const asked = /^\d+$/.test(retryAfter.trim()) ? Number(retryAfter) * SECOND : Date.parse(retryAfter) - now;
  if (Number.isNaN(asked)) return backoff;
  // On a first failure, Retry-After is obeyed as sent. After that it can only lengthen the wait.
  return Math.min(RETRY_FOR, Math.max(asked, failures === 1 ? SECOND : backoff));
}

/** How long to leave a failing receiver alone altogether. Unless it asks for more, a new alert waits a minute at most. */
export function pauseAfter(failures: number, retryAfter: string | null, now: number): number {
  return Math.max(
    retryDelay(1, retryAfter, now),
    retryAfter ? 0 : Math.min(MINUTE, retryDelay(failures, null, now)),
  );
}
