import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { clients } from "#test/clients";
import { spawnServer } from "#test/process";
import { queryPostgres } from "#test/store";
import type { ReportArguments } from "@/core/report/schemas";
import { DAY } from "@/core/time";
import { launchDebrief, SETTINGS, type Debrief } from "./debrief";
import { fill } from "./fill";
import { COMMON_WORD, contentMaker, smallReport } from "./reports";
import { caughtUp } from "./store";

/** One series has this share of the store, spread over the same days whatever its length. */
const LONG_SERIES = { share: 0.1, days: 60 };
/** There is one answered question, one note and one public link for this many reports. */
const REPORTS_A_REPLY = 200;
/** So that the rare word, status, type and subject each fill a page in both stores. */
const RARE_REPORTS = 60;
export const RARE_WORD = "quetzal";

type Headers = Record<string, string>;

/** All that is needed to read a filled store again. */
interface Landmarks {
  /** Its name in the PostgreSQL cluster. */
  database?: string;
  /** `agent` owns the long series, the rare reports and the replies. Everyone may see it. */
  keys: Record<"admin" | "sees 3" | "sees half" | "agent" | "wall", Headers>;
  halfway: { time: string; cursor: string };
  longSeries: string;
  /** In the middle of the long series. */
  report: string;
}

export interface Store extends Landmarks {
  url: string;
  stop(): Promise<void>;
}

/** A report of the long series: four numbers, and a table whose rows stay. */
export function fleetReport(run: number, at: number): ReportArguments {
  const { number, times, words } = contentMaker(run);
  return {
    report_type: "fleet.health",
    title: `A ${COMMON_WORD} check, number ${run}`,
    period_end: new Date(at).toISOString(),
    payload: {
      requests: 900 + number(200),
      errors: number(9),
      latency_ms: 200 + number(90),
      cost_usd: number(500) / 100,
      hosts: times(9, (host) => ({ name: `host-${host}`, load: number(100), note: words(8) })),
    },
  };
}

async function memberWhoSees(server: Debrief, agents: number): Promise<Headers> {
  const email = `sees-${agents}@example.com`;
  const member = await server.addPerson(email);
  for (let agent = 0; agent < agents; agent++)
    await server.admin.api.agents.share.mutate({ name: `agent-${agent}`, email });
  return member.headers;
}

async function addReplies({ admin, url, agents }: Debrief, count: number, noted: string): Promise<void> {
  for (let index = 0; index < count; index++) {
    const { report_id: id } = await clients(url, agents[1]).api.reports.create.mutate({
      ...smallReport(index, 0),
      question: `Write to lead ${index}?`,
    });
    await Promise.all([
      admin.api.questions.answer.mutate({ id, text: "Yes" }),
      admin.api.notes.create.mutate({
        id: index % 2 ? id : noted,
        text: `Note ${index}`,
        ...(index % 2 ? {} : { row: "host-1" }),
      }),
      admin.api.links.create.mutate({ id, expires_in_days: 90 }),
    ]);
  }
}

async function fillStore(server: Debrief, count: number): Promise<Landmarks> {
  const { admin, url, agents, env } = server;
  const { api } = admin;
  const owner = { url, agents: agents.slice(1, 2) };
  const members = {
    "sees 3": await memberWhoSees(server, 3),
    "sees half": await memberWhoSees(server, agents.length / 2),
  };

  // The rare reports are the oldest, where a scan would find them last.
  await fill(owner, RARE_REPORTS, (run) => ({
    ...smallReport(run, 1),
    report_type: "rare.sighting",
    title: `A ${RARE_WORD}`,
    subject: `site ${run}`,
    status: "error",
  }));

  const [points, now] = [count * LONG_SERIES.share, Date.now()];
  async function fillHalf(half: number): Promise<void> {
    await fill(owner, points / 2, (run) => {
      const point = (half * points) / 2 + run;
      return fleetReport(point, now - (1 - point / points) * LONG_SERIES.days * DAY);
    });
    await fill(server, (count - points) / 2, (run, agent) => smallReport(half * count + run, agent));
  }

  await fillHalf(0);
  const halfway = {
    time: new Date().toISOString(),
    cursor: (await api.reports.list.query({ limit: 1 })).next_cursor ?? "",
  };
  await api.catchUp.markRead.mutate({ as_of: (await api.catchUp.get.query({ limit: 1 })).as_of });
  const report =
    (await api.reports.list.query({ report_type: "fleet.health", limit: 1 })).reports[0]?.id ?? "";
  await addReplies(server, count / REPORTS_A_REPLY, report);
  await fillHalf(1);

  const longSeries = (await api.series.list.query({ report_type: "fleet.health" })).series[0]?.id ?? "";
  for (const number of [
    { series_id: longSeries, metric: "errors" },
    { series_id: longSeries, metric: "cost_usd", show: "month" as const },
    { series_id: longSeries, metric: "load", block: "hosts", row: "host-1" },
  ])
    await api.myNumbers.add.mutate(number);
  const wall = {
    authorization: `Bearer ${new URL((await api.links.createWall.mutate({})).url).hash.slice(1)}`,
  };

  const stored = await server.countReports();
  if (stored < count) throw new Error(`${count} reports were acknowledged, but ${stored} are stored.`);
  await caughtUp(env, "rows");
  await caughtUp(env, "summaries");
  // What autovacuum would otherwise do in the middle of the timings.
  if (env.DEBRIEF_DATABASE_URL) await queryPostgres(env.DEBRIEF_DATABASE_URL, "VACUUM ANALYZE");

  return {
    database: env.DEBRIEF_DATABASE_URL?.split("/").at(-1),
    keys: { admin: admin.headers, ...members, agent: agents[1] ?? {}, wall },
    halfway,
    longSeries,
    report,
  };
}

/** Starts a server on the store of this size in `folder`, which is filled first unless an earlier run finished it. */
export async function openStore(folder: string, count: number, agents: number): Promise<Store> {
  const cluster = process.env.DEBRIEF_TEST_CLUSTER;
  const dataDir = join(folder, `${cluster ? "postgres" : "sqlite"}-${agents}-${count}`);
  const landmarksFile = join(dataDir, "landmarks.json");

  if (!existsSync(landmarksFile)) {
    rmSync(dataDir, { recursive: true, force: true });
    mkdirSync(dataDir, { recursive: true });
    const filling = await launchDebrief(agents, dataDir);
    const filled = await fillStore(filling, count).finally(() => filling.stop());
    writeFileSync(landmarksFile, JSON.stringify(filled));
  }

  const landmarks = JSON.parse(readFileSync(landmarksFile, "utf8")) as Landmarks;
  const { url, stop } = await spawnServer({
    ...SETTINGS,
    DEBRIEF_DATA_DIR: dataDir,
    ...(landmarks.database && { DEBRIEF_DATABASE_URL: new URL(landmarks.database, cluster).href }),
  });
  return { ...landmarks, url, stop };
}
