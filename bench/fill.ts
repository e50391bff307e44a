import { asBatch } from "./calls";
import type { Debrief } from "./debrief";
import { runLoad, type Call } from "./load";
import { smallReport } from "./reports";

const SENDERS = 4;

/** Files `count` reports through the batch route, with the agents taking turns. */
export async function fill(server: Debrief, count: number, firstIndex = 0): Promise<void> {
  const { agents } = server;
  const size = Math.max(1, Math.min(100, Math.floor(count / agents.length)));

  function* batches(): Generator<Call> {
    for (let first = 0; first < count; first += size) {
      const agent = (first / size) % agents.length;
      const reports = Array.from({ length: Math.min(size, count - first) }, (_, index) =>
        smallReport(firstIndex + first + index, agent),
      );
      yield asBatch(reports, agents[agent]);
    }
  }
  // The senders draw from one supply.
  await runLoad(server.url, Array<Iterable<Call>>(SENDERS).fill(batches()));
}
