import { z } from "zod";
import { badRequest } from "@/core/refusal";
import { DAY, MINUTE, SECOND } from "@/core/time";
import { checkCron, cronRuns } from "./cron";
import { type Expectation, expectation, type Rhythm, usualGrace } from "./rhythm";

const LONGEST_SECONDS = (400 * DAY) / SECOND;
/** A report this long before a cron run counts as that run. */
const EARLIEST = 5 * MINUTE;

export const scheduleSchema = z
  .object({
    every_seconds: z.number().min(1).max(LONGEST_SECONDS).optional(),
    cron: z.string().max(200).optional().describe("Such as `0 9 * * 1-5`."),
    timezone: z.string().max(100).optional().describe("Such as `Europe/Berlin`. Default: UTC."),
    grace_seconds: z.number().min(0).max(LONGEST_SECONDS).optional().describe("How overdue is late."),
    off: z.boolean().optional().describe("Never late."),
  })
  .meta({ id: "Schedule", description: "Empty when the rhythm is learned from the reports." });
export type Schedule = z.infer<typeof scheduleSchema>;

/** The schedule with only what applies to its kind, or a refusal that says what is wrong with it. */
export function checkSchedule(sent: Schedule, now: number): Schedule {
  const { every_seconds, cron, timezone = "UTC", grace_seconds, off } = sent;
  if ([every_seconds !== undefined, cron !== undefined, off].filter(Boolean).length > 1) {
    throw badRequest("Give only one of every_seconds, cron and off.");
  }
  if (off) return { off };
  if (every_seconds !== undefined) return { every_seconds, grace_seconds };
  if (cron === undefined) {
    if (grace_seconds === undefined && sent.timezone === undefined) return {};
    throw badRequest("grace_seconds and timezone belong to a schedule. Add every_seconds or cron.");
  }

  checkCron(cron, timezone, now);
  return { cron: cron.trim(), timezone, grace_seconds };
}

/** A report between two cron runs changes nothing, and finding the next run costs more than filing a report. */
export function awaitsSameRun({ cron }: Schedule, expected: number | undefined, now: number): boolean {
  return cron !== undefined && expected !== undefined && expected - now > EARLIEST;
}

/** When the next report should come: by the owner's schedule if there is one, else by the learned rhythm. */
export function nextExpected(schedule: Schedule, rhythm: Rhythm): Expectation | null {
  const withGrace = (at: number, every: number): Expectation => ({
    at,
    grace: schedule.grace_seconds === undefined ? usualGrace(every) : schedule.grace_seconds * SECOND,
  });
  if (schedule.off) return null;
  if (schedule.every_seconds !== undefined) {
    const every = schedule.every_seconds * SECOND;
    return withGrace(rhythm.last + every, every);
  }
  if (schedule.cron === undefined) return expectation(rhythm);

  const [next, following] = cronRuns(schedule.cron, schedule.timezone, rhythm.last, 2);
  if (next === undefined) return null;
  if (following === undefined) return withGrace(next, DAY);
  // An agent whose clock is a little fast has made its run all the same.
  const cameEarly = next - rhythm.last <= Math.min(EARLIEST, (following - next) / 10);
  return withGrace(cameEarly ? following : next, Math.min(following - next, DAY));
}

/** The next three runs of an owner's schedule. An interval counts from the last report, or from now if that is overdue. */
export function nextRuns(
  { cron, timezone, every_seconds }: Schedule,
  lastReport: number,
  now: number,
): number[] {
  if (cron !== undefined) return cronRuns(cron, timezone, now, 3);
  if (every_seconds === undefined) return [];
  const every = every_seconds * SECOND;
  const first = Math.max(lastReport + every, now);
  return [first, first + every, first + 2 * every];
}
