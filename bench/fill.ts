import type { ReportArguments } from "@/core/report/schemas";
import { asBatch } from "./calls";
import type { Debrief } from "./debrief";
import { runLoad, type Call } from "./load";

const SENDERS = 4;

/** Files `count` reports through the batch route, with the agents taking turns. `run` counts each agent's own. */
export async function fill(
  { url, agents }: Pick<Debrief, "url" | "agents">,
  count: number,
  reportOf: (run: number, agent: number) => ReportArguments,
): Promise<void> {
  const runs = Math.ceil(count / agents.length);

  function* batches(): Generator<Call> {
    for (let first = 0; first < runs; first += 100) {
      const length = Math.min(100, runs - first);
      for (const [agent, key] of agents.entries())
        yield asBatch(
          Array.from({ length }, (_, index) => reportOf(first + index, agent)),
          key,
        );
    }
  }
  // The senders draw from one supply. One agent's batches go one at a time, to arrive in order.
  await runLoad(url, Array<Iterable<Call>>(Math.min(SENDERS, agents.length)).fill(batches()));
}
