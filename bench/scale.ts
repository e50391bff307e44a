import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "undici";
import { clients } from "#test/clients";
import { send } from "./load";
import type { Options } from "./options";
import { readsOf, type Read } from "./scale-reads";
import { fleetReport, openStore, type Store } from "./scale-store";
import { median, time } from "./stats";
import { figure, printTable, verdict } from "./table";

const [SMALL, LARGE] = [10_000, 1_000_000];
const AGENTS = { most: 1000, fewest: 8 };
const MOST_RATIO = 2;
/** A round repeats a read this often, or until it has taken this many milliseconds. */
const ROUND = { reads: 5, time: 250 };

type Reader = Read["readers"][number];

interface Comparison {
  name: string;
  reader: Reader;
  small: number;
  large: number;
}

const ratioOf = ({ small, large }: Comparison): number => large / small;

async function timeRead(store: Store, name: string, reader: Reader): Promise<number> {
  const { path, afterFiling } = readsOf(store)[name] as Read;
  const filed =
    afterFiling &&
    (await clients(store.url, store.keys.agent).api.reports.create.mutate(fleetReport(0, Date.now())));
  const client = new Client(store.url);
  await send(client, { path: "/api/health" });
  const elapsed = await time(() => send(client, { path: `/api${path}`, headers: store.keys[reader] }));
  await client.close();
  // The store stays as it was filled, for the next read and the next run.
  if (filed) await clients(store.url, store.keys.admin).api.reports.delete.mutate({ id: filed.report_id });
  return elapsed;
}

/** The two stores take turns. */
async function compare(
  small: Store,
  large: Store,
  name: string,
  reader: Reader,
  rounds: number,
): Promise<Comparison> {
  const [few, many]: [number[], number[]] = [[], []];
  const deadline = performance.now() + rounds * ROUND.time;
  while (few.length < rounds || (few.length < rounds * ROUND.reads && performance.now() < deadline)) {
    few.push(await timeRead(small, name, reader));
    many.push(await timeRead(large, name, reader));
  }
  return { name, reader, small: median(few), large: median(many) };
}

/** Whether any read slows down as the store grows. Each is shown for the reader who fares worst. */
export async function benchScale({ keep, only, rounds, scale }: Options): Promise<void> {
  const folder = keep ?? mkdtempSync(join(tmpdir(), "debrief-scale-"));
  const counts = [SMALL, LARGE].map((count) => Math.round(count * scale));
  const agents = Math.max(AGENTS.fewest, Math.round(AGENTS.most * scale));
  const worst: Comparison[] = [];
  const stores: Store[] = [];
  try {
    for (const count of counts) stores.push(await openStore(folder, count, agents));
    const [small, large] = stores as [Store, Store];
    for (const [name, { readers }] of Object.entries(readsOf(small)).filter(([name]) => only.test(name))) {
      const each = [];
      for (const reader of readers) each.push(await compare(small, large, name, reader, rounds));
      worst.push(each.reduce((a, b) => (ratioOf(a) > ratioOf(b) ? a : b)));
    }
  } finally {
    await Promise.all(stores.map((store) => store.stop()));
    if (!keep) rmSync(folder, { recursive: true });
  }

  printTable(
    "Reads as the store grows, ms",
    [
      "Read",
      "Reader",
      ...counts.map((count) => `${figure(count)} reports`),
      `Ratio (at most ${MOST_RATIO}×)`,
    ],
    worst.map((read) => [
      read.name,
      read.reader,
      read.small,
      read.large,
      verdict(ratioOf(read), { atMost: MOST_RATIO }),
    ]),
  );
  const met = worst.filter((read) => ratioOf(read) <= MOST_RATIO);
  console.log(`\n${met.length} of ${worst.length} reads meet the target.`);
}
