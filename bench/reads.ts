import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { launchDebrief } from "./debrief";
import { fill } from "./fill";
import { send } from "./load";
import type { Options } from "./options";
import { median, takingTurns, time } from "./stats";
import { printTable, verdict } from "./table";
import { countArtifacts, intoPrefect } from "./writes";

/** V8 gives memory back only after some idle time, so it is read twice. */
const REST_SECONDS = [30, 90];

const residentMib = (pid: number): number =>
  Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;

/** The newest 50 of 100,000, and then the memory that each server holds once it is left alone. */
export async function benchReads({ prefect, prefectPid, rounds, scale }: Options): Promise<void> {
  const count = 100_000 * scale;
  const server = await launchDebrief(32);
  await fill(server, count);
  const missing = prefect ? count - (await countArtifacts(prefect)) : 0;
  if (prefect && missing > 0) await intoPrefect(prefect, missing);

  const [ours, theirs] = [new Client(server.url), prefect && new Client(prefect)];
  const newest = { path: "/api/artifacts/filter", body: JSON.stringify({ sort: "CREATED_DESC", limit: 50 }) };
  const runs = await takingTurns(20 * rounds, {
    debrief: () => time(() => send(ours, { path: "/api/reports", headers: server.admin.headers })),
    prefect: async () => (theirs ? time(() => send(theirs, newest)) : NaN),
  });
  await Promise.all([ours.close(), theirs && theirs.close()]);

  await fetch(`${server.url}/login`).then((page) => page.text());
  const memory = await Promise.all(
    REST_SECONDS.map(async (seconds) => {
      await sleep(seconds * 1000);
      const [ourMib, theirMib] = [residentMib(server.pid), prefectPid ? residentMib(prefectPid) : NaN];
      const work = `Memory after that and ${seconds} s of rest, MiB`;
      return [work, ourMib, theirMib, "at most 1×", verdict(ourMib / theirMib, { atMost: 1 })];
    }),
  );
  await server.discard();

  const list = { debrief: median(runs.debrief), prefect: median(runs.prefect) };
  printTable(
    "Lists and memory",
    ["Work", "Debrief", "Prefect", "Target", "Measured"],
    [
      [
        `The newest 50 of ${count.toLocaleString("en")}, ms`,
        list.debrief,
        list.prefect,
        "at least 5× faster",
        verdict(list.prefect / list.debrief, { atLeast: 5 }),
      ],
      ...memory,
    ],
  );
}
