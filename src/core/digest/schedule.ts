import { badRequest, quote } from "@/core/refusal";
import { checkCron, cronRuns } from "@/core/series/cron";
import { MINUTE } from "@/core/time";

export interface DigestSchedule {
  cron: string;
  timezone: string;
}

export function checkDigestSchedule({ cron, timezone }: DigestSchedule, now: number): void {
  checkCron(cron, timezone, now);
  const [first = 0, ...later] = cronRuns(cron, timezone, now, 3);
  if (later.some((run, index) => run - (later[index - 1] ?? first) < MINUTE))
    throw badRequest(`cron ${quote(cron)} runs more than once a minute. Try "0 8 * * *" for daily at eight.`);
}

/** A pattern with a year in it can run out, and is then never due. */
const NEVER = Date.UTC(9999, 0);

export function nextDigestAt({ cron, timezone }: DigestSchedule, after: Date): Date {
  return new Date(cronRuns(cron, timezone, +after, 1)[0] ?? NEVER);
}
