import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { asBatch } from "../../bench/calls";
import { runLoad, type Call } from "../../bench/load";
import { smallReport } from "../../bench/reports";
import { besideBystander } from "./bystander";
import { assertConsistent } from "./consistency";
import { times, withRig } from "./rig";

const AGENTS = [1, 2, 3, 4];
const BATCH_SIZE = 250;
const PATIENCE_MS = 60_000;

/** Sweeps `count` reports of about 1 KB while another agent goes on filing, and waits for the file to shrink. */
export function sweepAtSize(count: number) {
  return withRig(AGENTS.length + 1, async (rig) => {
    function* batchesOf(agent: number): Generator<Call> {
      const share = count / AGENTS.length;
      for (let first = 0; first < share; first += BATCH_SIZE) {
        const reports = times(Math.min(BATCH_SIZE, share - first), (index) =>
          smallReport(first + index, agent),
        );
        yield asBatch(reports, rig.agent(agent).headers);
      }
    }
    await runLoad(rig.server.url, AGENTS.map(batchesOf));
    await rig.server.stop();
    const expired = AGENTS.reduce((sum, agent) => sum + rig.expire(`agent-${agent}`), 0);
    assert.equal(expired, count);
    const before = rig.bytes().store;

    /** Waits for a number to fall to a goal, for as long as it keeps falling. */
    async function fallen(what: string, read: () => number, goal: () => number) {
      let [lowest, since] = [Infinity, 0];
      for (let value = read(); value > goal(); value = read()) {
        if (value < lowest) [lowest, since] = [value, performance.now()];
        assert.ok(performance.now() - since < PATIENCE_MS, `${what} stopped falling at ${value}.`);
        await sleep(250);
      }
    }
    const one = (query: string) => rig.inStore((db) => db.prepare(query).pluck().get() as number);
    const kept = () => rig.count("agent_reports WHERE agent_name = 'agent-0'");

    await rig.start();
    const start = performance.now();
    const { reports: waits } = await besideBystander(rig, async () => {
      await fallen(
        "The oldest report",
        () => count + 1 - (one("SELECT min(seq) FROM agent_reports") ?? 0),
        () => 0,
      );
      // What stays is the empty store, the bystander's reports, and at most a twentieth of what was swept.
      await fallen(
        "The file",
        () => rig.bytes().store,
        () => 500_000 + kept() * 4000 + before / 20,
      );
    });
    const seconds = (performance.now() - start) / 1000;

    assert.equal(rig.count("agent_reports"), waits.length);
    rig.assertNoFault();
    await rig.server.stop();
    assertConsistent(rig);
    return { before, after: rig.bytes().store, seconds, waits };
  });
}
