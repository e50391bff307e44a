import { Client } from "undici";
import { asBatch, overMcp, overRest, overTrpc, toNtfy, toPrefect } from "./calls";
import { launchDebrief } from "./debrief";
import { deal, runLoad, send, type Call, type Load } from "./load";
import type { Options } from "./options";
import { smallReport } from "./reports";
import { median, takingTurns } from "./stats";
import { figure, printTable, verdict } from "./table";

const AGENTS = 32;
const BATCH = 100;
const NOT_RUN: Load = { perSecond: NaN, earlyPerSecond: NaN, p99: NaN };

async function intoDebrief(
  reports: number,
  perCall: number,
  callOf: (index: number, agent: number, key?: Record<string, string>) => Call,
): Promise<Load> {
  const server = await launchDebrief(AGENTS);
  const load = await runLoad(
    server.url,
    deal(reports / perCall, AGENTS, (index, agent) => callOf(index, agent, server.agents[agent])),
  );
  await server.assertStored(reports);
  await server.discard();
  return { ...load, perSecond: load.perSecond * perCall };
}

export async function countArtifacts(prefect: string): Promise<number> {
  const client = new Client(prefect);
  return Number(
    await send(client, { path: "/api/artifacts/count", body: "{}" }).finally(() => client.close()),
  );
}

export async function intoPrefect(url: string, reports: number): Promise<Load> {
  const before = await countArtifacts(url);
  const load = await runLoad(
    url,
    deal(reports, AGENTS, (index, agent) => toPrefect(smallReport(before + index, agent), agent)),
  );
  if ((await countArtifacts(url)) !== before + reports)
    throw new Error("Prefect did not store every artifact.");
  return load;
}

async function intoNtfy(url: string, token: string, reports: number): Promise<Load> {
  // ntfy slows as a topic fills, so each round has new ones.
  const topics = Array.from({ length: AGENTS }, (_, agent) => `bench-${Date.now()}-${agent}`);
  const load = await runLoad(
    url,
    deal(reports, AGENTS, (index, agent) => toNtfy(smallReport(index, agent), topics[agent] ?? "", token)),
  );

  const client = new Client(url);
  let stored = 0;
  for (const topic of topics) {
    const lines = await send(client, {
      path: `/${topic}/json?poll=1`,
      headers: { authorization: `Bearer ${token}` },
    });
    stored += lines.trim().split("\n").length;
  }
  await client.close();
  if (stored !== reports) throw new Error(`ntfy acknowledged ${reports} messages, but has ${stored}.`);
  return load;
}

export async function benchWrites({ prefect, ntfy, ntfyToken, rounds, scale }: Options): Promise<void> {
  const reports = Math.round(500 * scale) * BATCH;
  const singly = (transport: typeof overRest) => () =>
    intoDebrief(reports, 1, (index, agent, key) => transport(smallReport(index, agent), key));
  const batchOf = (call: number, agent: number, key?: Record<string, string>): Call =>
    asBatch(
      Array.from({ length: BATCH }, (_, index) => smallReport(call * BATCH + index, agent)),
      key,
    );

  const runs = await takingTurns(rounds, {
    "Debrief, MCP": singly(overMcp),
    "Debrief, REST": singly(overRest),
    "Debrief, tRPC": singly(overTrpc),
    "Debrief, batches of 100": () => intoDebrief(reports, BATCH, batchOf),
    Prefect: async () => (prefect ? intoPrefect(prefect, reports / 10) : NOT_RUN),
    ntfy: async () => (ntfy ? intoNtfy(ntfy, ntfyToken, reports) : NOT_RUN),
  });

  type Name = keyof typeof runs;
  const of = (name: Name, measure: keyof Load = "perSecond"): number =>
    median(runs[name].map((load) => load[measure]));
  const cell = (name: Name, measure: keyof Load): number | string => of(name, measure) || "";
  printTable(
    "Writes",
    ["Interface", "Reports a second", "Over the first 5,000", "p99 of a call, ms", "Each round"],
    (Object.keys(runs) as Name[]).map((name) => [
      name,
      cell(name, "perSecond"),
      cell(name, "earlyPerSecond"),
      cell(name, "p99"),
      runs[name].map(({ perSecond }) => (perSecond ? figure(perSecond) : "")).join(" · "),
    ]),
  );

  const [mcp, rest, trpc] = ["Debrief, MCP", "Debrief, REST", "Debrief, tRPC"] as const;
  const faster = (work: string, ours: Name, theirs: Name, atLeast: number): string[] => [
    work,
    `at least ${atLeast}×`,
    verdict(of(ours) / of(theirs), { atLeast }),
  ];
  // Only its first round finds its store empty.
  const ntfyAtItsBest = Math.max(...runs.ntfy.map((load) => load.earlyPerSecond));
  const betterPeer = Math.min(of("Prefect", "p99"), of("ntfy", "p99"));
  printTable(
    "Writes against their targets",
    ["Work", "Target", "Measured"],
    [
      faster("MCP against Prefect", mcp, "Prefect", 4),
      faster("MCP against ntfy", mcp, "ntfy", 2),
      faster("REST against Prefect", rest, "Prefect", 10),
      faster("REST against ntfy", rest, "ntfy", 5),
      [
        "REST against ntfy's best round, first 5,000",
        "at least 1×",
        verdict(of(rest, "earlyPerSecond") / ntfyAtItsBest, { atLeast: 1 }),
      ],
      faster("Batches against Prefect", "Debrief, batches of 100", "Prefect", 20),
      faster("tRPC against MCP", trpc, mcp, 1),
      ...[mcp, rest, trpc].map((name) => [
        `p99 of ${name.replace("Debrief, ", "")} against the better peer's`,
        "at most 0.5×",
        verdict(of(name, "p99") / betterPeer, { atMost: 0.5 }),
      ]),
    ],
  );
}
