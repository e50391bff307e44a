import { Pool } from "pg";
import { MINUTE } from "@/core/time";
import { createDatabase } from "@/server/platform/db/database";
import type { Log } from "@/server/platform/log";
import type { Shared } from "@/server/platform/platform";
import { randomToken } from "@/server/platform/random";
import { connectionSettings, ignoreLoss, withConnection } from "./connection";
import { postgresEngine } from "./engine";
import { sharedLimiter } from "./limiter";
import { migratePostgres } from "./migrate";
import { openRelay } from "@/server/platform/relay/relay";
import { agreeOnSecret } from "./secret";

const POOL_SIZE = 10;

export async function openPostgres(url: string, log: Log): Promise<Shared> {
  const { secret, schema } = await withConnection(url, async (client) => {
    await migratePostgres(client);
    const { rows } = await client.query("SELECT current_schema() AS schema");
    const [{ schema }] = rows as [{ schema: string }];
    return { schema, secret: await agreeOnSecret(client, randomToken()) };
  });

  const pool = new Pool({
    ...connectionSettings(url),
    max: POOL_SIZE,
    idleTimeoutMillis: MINUTE,
    // A host that vanishes closes no connection.
    query_timeout: MINUTE,
  }).on("error", ignoreLoss);
  const engine = await postgresEngine(pool, schema);
  const relay = await openRelay(url, log);

  async function close(): Promise<void> {
    await relay.close();
    await pool.end();
  }
  return {
    db: createDatabase({ ...engine, close }),
    secret,
    events: relay.events,
    createLimiter: (allowance) => sharedLimiter(engine.sql, allowance),
  };
}
