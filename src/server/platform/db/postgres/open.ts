import { Pool, type ClientBase } from "pg";
import { MINUTE } from "@/core/time";
import { createDatabase } from "@/server/platform/db/database";
import type { Log } from "@/server/platform/log";
import { randomToken } from "@/server/platform/random";
import { openRelay } from "@/server/platform/relay/relay";
import type { Store } from "@/server/platform/store";
import { PostgresClient } from "./client";
import { ignoreLoss, withConnection } from "./connection";
import { postgresEngine } from "./engine";
import { migratePostgres } from "./migrate";
import { resumeIfRestored } from "./restored";
import { agreeOnSecret } from "./secret";

const POOL_SIZE = 10;
const RESTORED =
  "This database is a restored copy or a promoted standby. What was revoked after the copy works again, unless you have run `debrief after-restore`.";

export async function openPostgres(url: string, log: Log): Promise<Store> {
  async function noticeRestore(client: ClientBase): Promise<void> {
    if (await resumeIfRestored(client)) log.warn(RESTORED);
  }

  const { secret, schema, settings } = await withConnection(url, async (client, settings) => {
    await migratePostgres(client);
    const { rows } = await client.query("SELECT current_schema() AS schema");
    const [{ schema }] = rows as [{ schema: string }];
    const secret = await agreeOnSecret(client, randomToken());
    await noticeRestore(client);
    return { schema, secret, settings };
  });

  const pool = new Pool({
    ...settings,
    Client: PostgresClient,
    // After a failover, the same address leads to another copy of the database.
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, though its types do not say so.
    onConnect: noticeRestore,
    max: POOL_SIZE,
    idleTimeoutMillis: MINUTE,
    // A host that vanishes closes no connection.
    query_timeout: MINUTE,
  }).on("error", ignoreLoss);
  const engine = await postgresEngine(pool, schema);
  const relay = await openRelay(settings, log);

  async function close(): Promise<void> {
    await relay.close();
    await pool.end();
  }
  return {
    db: createDatabase({ ...engine, close }, log),
    secret,
    events: relay.events,
  };
}
