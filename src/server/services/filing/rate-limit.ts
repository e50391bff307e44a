import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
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

export function createRateLimit({ settings: { rateLimit } }: Platform): RateLimit {
  const windows = [
    { name: "a minute", points: rateLimit, duration: MINUTE / SECOND },
    { name: "a day", points: rateLimit * MINUTES_ALLOWED_A_DAY, duration: DAY / SECOND },
  ].map((window) => ({ ...window, limiter: new RateLimiterMemory(window) }));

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
      try {
        await limiter.consume(agent.uid, cost);
      } catch (refusal) {
        if (!(refusal instanceof RateLimiterRes)) throw refusal;
        await Promise.all(
          windows.slice(0, index + 1).map((charged) => charged.limiter.reward(agent.uid, cost)),
        );
        const seconds = Math.max(1, Math.ceil(refusal.msBeforeNext / SECOND));
        throw new Refusal(
          "TOO_MANY_REQUESTS",
          `"${agent.name}" has reached its limit of ${points} reports ${name}. Try again in ${seconds} seconds.`,
          seconds,
        );
      }
    }
  }
  return { charge };
}
