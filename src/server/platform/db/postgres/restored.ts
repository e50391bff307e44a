import { DatabaseError, type ClientBase } from "pg";
import { numberAfterRestore } from "@/server/platform/backup/numbering";
import { sql } from "@/server/platform/db/sql";
import { withConversions } from "./connection";
import { asOnlyWriter } from "./migrate";
import { postgresSql } from "./statements";

// PostgreSQL is restored without us, so we notice afterwards. The secret's row records the table and the transaction
// that hold it, which pg_restore changes, and the timeline, which a recovery to a point in time or a failover changes.

/** Empty on a host that has replaced PostgreSQL's log with storage of its own. Ask outside a transaction. */
export async function selectTimeline(client: ClientBase): Promise<string> {
  try {
    const { rows } = await client.query("SELECT left(pg_walfile_name(pg_current_wal_lsn()), 8) AS timeline");
    return (rows as [{ timeline: string }])[0].timeline;
  } catch (error) {
    if (error instanceof DatabaseError) return "";
    throw error;
  }
}

async function isInPlace(client: ClientBase, timeline: string): Promise<boolean> {
  const { rowCount } = await client.query(
    // A standby gives out no numbers until it is promoted.
    "SELECT 1 FROM secret WHERE placement = concat_ws(' ', tableoid, xmin, $1::text) OR pg_is_in_recovery()",
    [timeline],
  );
  return rowCount === 1;
}

/** Marks this database as the one whose numbering is current. */
export async function recordPlacement(client: ClientBase, timeline: string): Promise<void> {
  await client.query(
    "UPDATE secret SET placement = concat_ws(' ', tableoid, pg_current_xact_id()::xid, $1::text)",
    [timeline],
  );
}

async function advanceNumbering(client: ClientBase): Promise<void> {
  const db = postgresSql(withConversions(client));
  const next = await numberAfterRestore(db);
  const counters = await db.all<{ name: string; last: number }>(sql`
    SELECT quote_ident(sequencename) AS name, coalesce(last_value, 0) AS last
    FROM pg_sequences WHERE schemaname = current_schema()`);
  for (const { name, last } of counters) await db.run(sql`SELECT setval(${name}, ${next(last)})`);
}

/** If the database is a restored copy, moves its numbering past the cursors that readers may have, and says so. */
export async function resumeIfRestored(client: ClientBase): Promise<boolean> {
  const timeline = await selectTimeline(client);
  if (await isInPlace(client, timeline)) return false;

  return asOnlyWriter(client, async () => {
    if (await isInPlace(client, timeline)) return false;
    const { rows } = await client.query(
      "SELECT placement IS NOT NULL AS was_placed, EXISTS (SELECT FROM users) AS is_used FROM secret",
    );
    const [{ was_placed, is_used }] = rows as [{ was_placed: boolean; is_used: boolean }];
    // A store from before placements were recorded may be a restored one too.
    if (was_placed || is_used) await advanceNumbering(client);
    await recordPlacement(client, timeline);
    return was_placed;
  });
}
