import { LIMITS } from "@/core/limits";
import { Refusal } from "@/core/refusal";
import { DAY, MINUTE, SECOND } from "@/core/time";
import type { AgentActor } from "@/server/access/actor";
import type { Platform } from "@/server/platform/platform";

const WINDOWS = [
  { name: "a minute", duration: MINUTE, minutesOfFiling: 1 },
  { name: "a day", duration: DAY, minutesOfFiling: 20 },
];
/** The share of a limit that an instance takes at once. */
const SHARE_AHEAD = 0.01;

/** Counts the reports against the agent's limits. A refused request costs nothing. */
export async function chargeReports(
  { settings: { rateLimit }, limiter }: Platform,
  agent: AgentActor,
  reports: { size_bytes: number }[],
): Promise<void> {
  if (rateLimit === 0) return;
  const cost = reports.reduce((sum, report) => sum + Math.ceil(report.size_bytes / LIMITS.rateUnitBytes), 0);
  if (cost > rateLimit) {
    throw new Refusal(
      "PAYLOAD_TOO_LARGE",
      `This request counts as ${cost} reports (each started 16 KiB is one), and an agent may file ${rateLimit} a minute. Send less at once.`,
    );
  }

  const limits = WINDOWS.map(({ name, duration, minutesOfFiling }) => {
    const points = rateLimit * minutesOfFiling;
    return {
      name,
      key: `reports ${name} ${agent.uid}`,
      points,
      duration,
      ahead: Math.floor(points * SHARE_AHEAD),
    };
  });
  const exceeded = await limiter.take(limits, cost);
  if (!exceeded) return;
  const seconds = Math.ceil(exceeded.wait / SECOND);
  throw new Refusal(
    "TOO_MANY_REQUESTS",
    `"${agent.name}" has reached its limit of ${exceeded.limit.points} reports ${exceeded.limit.name}. Try again in ${seconds} seconds.`,
    seconds,
  );
}
