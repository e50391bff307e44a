import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Pool, type Client } from "undici";
import { aReport } from "#test/examples";
import { asBatch, overMcp, overRest, overTrpc } from "../../bench/calls";
import { send, type Call } from "../../bench/load";
import { contentMaker, smallReport } from "../../bench/reports";
import { assertConsistent } from "./consistency";
import { MIB, times, withRig } from "./rig";

const AGENTS = 8;
const SAMPLES = 240;

/** Paced, mixed load for so many seconds. Resolves to the work done, and to evenly spaced samples of the server. */
export function mixedLoad(seconds: number) {
  return withRig(AGENTS, async (rig) => {
    const pool = new Pool(rig.server.url);
    const call = (what: Call) => send(pool as unknown as Client, what);
    const { number: below, words } = contentMaker(1);
    const done = { filed: 0, deleted: 0, reads: 0, viewers: 0 };
    const samples: { resident: number; heap: number; log: number }[] = [];
    const admin = rig.admin();
    const end = performance.now() + seconds * 1000;

    async function every(milliseconds: number, step: (turn: number) => Promise<unknown>) {
      let turn = 0;
      do await Promise.all([step(turn++), sleep(Math.min(milliseconds, seconds * 1000))]);
      while (performance.now() < end);
    }

    async function file(count: number, callOf: (agent: number, headers: Record<string, string>) => Call) {
      const agent = below(AGENTS);
      assert.match(await call(callOf(agent, rig.agent(agent).headers)), /"report_id"/);
      done.filed += count;
    }
    const fileOne = (over: typeof overRest) => () =>
      file(1, (agent, headers) => over(smallReport(below(1e9), agent), headers));
    const fileBatch = () =>
      file(50, (agent, headers) =>
        asBatch(
          times(50, () => smallReport(below(1e9), agent)),
          headers,
        ),
      );
    const fileLarge = () =>
      file(1, (_, headers) =>
        overRest(
          aReport({ payload: times(2000, (id) => ({ id, note: words(8), score: below(100) })) }),
          headers,
        ),
      );

    const latest = async () => (await admin.api.reports.list.query({ limit: 1 })).reports[0].id;
    async function read(path: string) {
      await call({ path, headers: admin.headers });
      done.reads++;
    }
    async function look() {
      const report = `/api/reports/${await latest()}`;
      for (const path of ["/api/overview", "/api/attention", `/api/reports?search=${words(1)}`])
        await read(path);
      for (const part of ["", "/view", "/changes"]) await read(report + part);
    }

    async function visit(turn: number) {
      const { socket } = await admin.listen();
      await read(["/", "/reports", `/reports/${await latest()}`][turn % 3]);
      await sleep(below(Math.min(8000, seconds * 1000)));
      // Every other viewer goes without a goodbye.
      if (turn % 2) socket.io.engine.close();
      else socket.close();
      done.viewers++;
    }

    async function fileAndDelete() {
      // Filed together with a newer one, so that no reader is looking at it.
      const { receipts } = await rig
        .agent(0)
        .api.reports.createMany.mutate({ reports: [aReport(), aReport()] });
      await admin.api.reports.delete.mutate({ id: receipts[0].report_id });
      done.filed += 2;
      done.deleted++;
    }

    await fileBatch();
    await Promise.all([
      ...[overMcp, overRest, overTrpc].map((over) => every(200, fileOne(over))),
      every(2000, fileBatch),
      every(15_000, fileLarge),
      every(1000, fileAndDelete),
      every(2000, look),
      ...times(3, () => every(4000, visit)),
      every(Math.max(500, (seconds * 1000) / SAMPLES), async () =>
        samples.push({ ...(await rig.memory()), log: rig.bytes().log / MIB }),
      ),
    ]);
    await pool.close();

    assert.equal(rig.count("agent_reports"), done.filed - done.deleted);
    rig.assertNoFault();
    await rig.server.stop();
    assertConsistent(rig);
    return { done, samples };
  });
}
