import type { Clock } from "./clock";
import { prepareDataDir, readSecret } from "./data-dir";
import { createDatabase } from "./db/database";
import { openSqlite } from "./db/sqlite/open";
import { createEvents } from "./events";
import { createLimiter, type Limiter } from "./limiter";
import { createLog, type Log } from "./log";
import { createMetrics, type Metrics } from "./metrics";
import type { Settings } from "./settings";
import type { Store } from "./store";
import { createWorkers, type Workers } from "./workers";

export interface Platform extends Store {
  settings: Settings;
  clock: Clock;
  log: Log;
  limiter: Limiter;
  metrics: Metrics;
  workers: Workers;
}

async function openDataDir(dataDir: string, log: Log): Promise<Store> {
  prepareDataDir(dataDir);
  return {
    secret: readSecret(dataDir),
    db: createDatabase(await openSqlite(dataDir), log),
    events: createEvents(),
  };
}

/** Opens the store, creating and migrating it as needed. */
export async function openPlatform(settings: Settings, clock: Clock): Promise<Platform> {
  const log = createLog(settings.logLevel);
  // Imported on demand, so that a start on SQLite does not pay for it.
  const store = settings.databaseUrl
    ? await (await import("./db/postgres/open")).openPostgres(settings.databaseUrl, log)
    : await openDataDir(settings.dataDir, log);
  return {
    ...store,
    settings,
    clock,
    log,
    limiter: createLimiter(store.db, clock),
    metrics: createMetrics(),
    workers: createWorkers(),
  };
}

export async function closePlatform({ db, workers }: Platform): Promise<void> {
  await workers.close();
  await db.close();
}
