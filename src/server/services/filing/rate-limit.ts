import { LIMITS } from "@/core/limits";
import { Refusal } from "@/core/refusal";
import { DAY, MINUTE, SECOND } from "@/core/time";
import type { AgentActor } from "@/server/access/actor";
import type { Platform } from "@/server/platform/platform";

const MINUTES_ALLOWED_A_DAY = 20;

export interface RateLimit {
  /** Counts the reports against the agent's allowance. A refused request costs nothing. */
  charge(agent: AgentActor, reports: { size_bytes: number }[]): Promise<void>;
}

export function createRateLimit({ settings: { rateLimit }, createLimiter }: Platform): RateLimit {
  const windows = [
    { name: "a minute", points: rateLimit, duration: MINUTE },
    { name: "a day", points: rateLimit * MINUTES_ALLOWED_A_DAY, duration: DAY },
  ].map((window) => ({ ...window, limiter: createLimiter({ ...window, name: `reports ${window.name}` }) }));

  async function charge(agent: AgentActor, reports: { size_bytes: number }[]): Promise<void> {
    if (rateLimit === 0) return;
    const cost = reports.reduce(
      (sum, report) => sum + Math.ceil(report.size_bytes / LIMITS.rateUnitBytes),
      0,
    );
    if (cost > rateLimit) {
      throw new Refusal(
        "PAYLOAD_TOO_LARGE",
        `This request counts as ${cost} reports (each started 16 KiB is one), and an agent may file ${rateLimit} a minute. Send less at once.`,
      );
    }

    for (const [index, { name, points, limiter }] of windows.entries()) {
      const wait = await limiter.take(agent.uid, cost);
      if (wait === 0) continue;

      for (const charged of windows.slice(0, index)) await charged.limiter.giveBack(agent.uid, cost);
      const seconds = Math.ceil(wait / SECOND);
      throw new Refusal(
        "TOO_MANY_REQUESTS",
        `"${agent.name}" has reached its limit of ${points} reports ${name}. Try again in ${seconds} seconds.`,
        seconds,
      );
    }
  }
  return { charge };
}
