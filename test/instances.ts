import { onTestFinished } from "vitest";
import { startCluster } from "../scripts/postgres.js";
import { clients, type Clients } from "./clients";
import { serve, team } from "./server";

/** The same credential, at another instance. */
export const at = (instance: { url: string }, caller: Clients) => clients(instance.url, caller.headers);

/** The usual team on the first instance, and a second instance on the same database. */
export async function twoInstances(options: Parameters<typeof team>[0] = {}) {
  const first = await team(options);
  const { DEBRIEF_DATABASE_URL: databaseUrl = "" } = first.env;
  const second = await serve({ ...options, env: { ...options.env, DEBRIEF_DATABASE_URL: databaseUrl } });
  return { ...first, first, second, databaseUrl };
}

/** A cluster that one test may stop and start. */
export async function ownCluster() {
  const cluster = await startCluster();
  onTestFinished(cluster.remove);
  return cluster;
}

/** The ids of all the reports that a caller can read, by following an `after` cursor to its end. */
export async function readOn(reader: Clients, after = "0", pages = Infinity) {
  const ids: string[] = [];
  for (let page = 0; page < pages; page++) {
    const { reports, next_cursor } = await reader.api.reports.list.query({ after, limit: 200 });
    if (reports.length === 0) break;
    ids.push(...reports.map((report) => report.id));
    after = next_cursor ?? after;
  }
  return { ids, after };
}

/** How long to go on looking for something that another process does. */
export const PATIENTLY = { timeout: 30_000 };
