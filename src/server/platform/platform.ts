import { prepareDataDir, readSecret, storeFile } from "./data-dir";
import { createDatabase, type Database } from "./database";
import { createEvents, type Events } from "./events";
import { createLog, type Log } from "./log";
import type { Settings } from "./settings";
import { openSqlite } from "./sql/sqlite/open";
import { createWorkers, type Workers } from "./workers";

export interface Clock {
  now(): Date;
}

export const systemClock: Clock = { now: () => new Date() };

export interface Platform {
  settings: Settings;
  secret: string;
  clock: Clock;
  log: Log;
  db: Database;
  events: Events;
  workers: Workers;
}

/** Opens the store, creating and migrating it as needed. */
export async function openPlatform(settings: Settings, clock: Clock): Promise<Platform> {
  prepareDataDir(settings.dataDir);
  return {
    settings,
    secret: readSecret(settings.dataDir),
    clock,
    log: createLog(settings.logLevel),
    db: createDatabase(await openSqlite(storeFile(settings.dataDir))),
    events: createEvents(),
    workers: createWorkers(),
  };
}

export async function closePlatform({ db, workers }: Platform): Promise<void> {
  await workers.close();
  await db.close();
}
