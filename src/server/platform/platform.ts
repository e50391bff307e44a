import { prepareDataDir, readSecret } from "./data-dir";
import { createDatabase, type Database } from "./db/database";
import { createEvents, type Events } from "./events";
import { memoryLimiter, type Allowance, type Limiter } from "./limiter";
import { createLog, type Log } from "./log";
import { createMetrics, type Metrics } from "./metrics";
import type { Settings } from "./settings";
import { openSqlite } from "./db/sqlite/open";
import { createWorkers, type Workers } from "./workers";

export interface Clock {
  now(): Date;
}

export const systemClock: Clock = { now: () => new Date() };

/** What the instances of one Debrief have in common. */
export interface Shared {
  db: Database;
  secret: string;
  events: Events;
  createLimiter(allowance: Allowance): Limiter;
}

export interface Platform extends Shared {
  settings: Settings;
  clock: Clock;
  log: Log;
  metrics: Metrics;
  workers: Workers;
}

async function openDataDir(dataDir: string): Promise<Shared> {
  prepareDataDir(dataDir);
  return {
    secret: readSecret(dataDir),
    db: createDatabase(await openSqlite(dataDir)),
    events: createEvents(),
    createLimiter: memoryLimiter,
  };
}

/** Opens the store, creating and migrating it as needed. */
export async function openPlatform(settings: Settings, clock: Clock): Promise<Platform> {
  const log = createLog(settings.logLevel);
  // Imported on demand, so that a start on SQLite does not pay for it.
  const shared = settings.databaseUrl
    ? await (await import("./db/postgres/open")).openPostgres(settings.databaseUrl, log)
    : await openDataDir(settings.dataDir);
  return { ...shared, settings, clock, log, metrics: createMetrics(), workers: createWorkers() };
}

export async function closePlatform({ db, workers }: Platform): Promise<void> {
  await workers.close();
  await db.close();
}
