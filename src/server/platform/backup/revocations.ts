import { isDeepStrictEqual } from "node:util";
import { join, raw, sql, type Query, type Sql } from "@/server/platform/db/sql";
import { GRANTS, type Grant, type Grants, type Row } from "./grants";
import { carryOverOutcomes } from "./outcomes";

/** A store of any version, on either engine. */
export interface Store {
  db: Sql;
  tables: string[];
}

const quoted = (name: string): Query => raw(`"${name}"`);
const keyOf = ({ key = ["id"] }: Grant, row: Row): Row =>
  Object.fromEntries(key.map((column) => [column, row[column] ?? null]));
const equalities = (values: Row, separator: string): Query =>
  join(
    Object.entries(values).map(([column, value]) => sql`${quoted(column)} = ${value}`),
    separator,
  );

const grantsIn = ({ tables }: Store): [string, Grant][] =>
  Object.entries(GRANTS).filter(([table]) => tables.includes(table));

/**
 * Reads what `later` grants, if it has been through all that `restored` has. In another team's store, or an older one,
 * a missing row is no sign of a revocation. Every change of access is audited, so the last entry decides.
 */
export async function readLaterGrants(restored: Store, later: Store): Promise<Grants | undefined> {
  if (!later.tables.includes("audit_log")) return undefined;
  const ENTRY = sql`SELECT id, at, actor, action, target FROM audit_log`;
  const [last] = await restored.db.all<{ id: number }>(sql`${ENTRY} ORDER BY id DESC LIMIT 1`);
  const [same] = await later.db.all(sql`${ENTRY} WHERE id = ${last?.id ?? 0}`);
  if (!last || !isDeepStrictEqual(last, same)) return undefined;

  const grants: Grants = new Map();
  for (const [table] of grantsIn(later))
    grants.set(table, await later.db.all(sql`SELECT * FROM ${quoted(table)}`));
  return grants;
}

/** A later value that the backup has no place for is replaced by the nearest that it has. */
async function fitToBackup(db: Sql, changes: Row): Promise<Row> {
  const { owner_id, email } = changes;
  if (owner_id) {
    // An agent that passed to someone who joined after the backup goes to an admin, who sees it anyway.
    const [owner] = await db.all<Row>(sql`SELECT id FROM users
      WHERE id = ${owner_id} OR role = 'admin' AND deactivated_at IS NULL
      ORDER BY id = ${owner_id} DESC, created_at LIMIT 1`);
    if (owner?.id) changes.owner_id = owner.id;
    else delete changes.owner_id;
  }
  if (email && (await db.all(sql`SELECT 1 FROM users WHERE email = ${email}`)).length > 0)
    delete changes.email;
  return changes;
}

function changesTo(row: Row, later: Row | undefined, { columns = {}, ifGone }: Grant): Row {
  // Either store may be of an older version, and lack a column.
  const merged = later
    ? Object.entries(columns).flatMap(([name, merge]) =>
        name in row && name in later ? [[name, merge(row[name] ?? null, later[name] ?? null)] as const] : [],
      )
    : Object.entries(ifGone?.(new Date()) ?? {});
  return Object.fromEntries(merged.filter(([name, value]) => !isDeepStrictEqual(row[name], value)));
}

/** Takes from a restored store whatever was revoked after its backup, and names each such thing. */
async function carryOverRevocations(restored: Store, grants: Grants): Promise<string[]> {
  const { db } = restored;
  const revoked: string[] = [];
  for (const [table, grant] of grantsIn(restored)) {
    const laterRows = grants.get(table);
    if (!laterRows) continue;
    const byKey = new Map(laterRows.map((row) => [JSON.stringify(keyOf(grant, row)), row]));

    const rows = await db.all<Row>(
      sql`SELECT *, ${raw(grant.describe)} AS described FROM ${quoted(table)} t`,
    );
    for (const row of rows) {
      const key = keyOf(grant, row);
      const later = byKey.get(JSON.stringify(key));
      const thisRow = sql`WHERE ${equalities(key, " AND ")}`;
      let outcome = "ended";
      if (!later && !grant.ifGone) await db.run(sql`DELETE FROM ${quoted(table)} ${thisRow}`);
      else {
        const changes = await fitToBackup(db, changesTo(row, later, grant));
        if (Object.keys(changes).length === 0) continue;
        await db.run(sql`UPDATE ${quoted(table)} SET ${equalities(changes, ", ")} ${thisRow}`);
        outcome = changes.deactivated_at ? "deactivated" : `${Object.keys(changes).join(", ")} changed`;
      }
      if (row.described) revoked.push(`${row.described}: ${outcome}`);
    }
  }
  return revoked;
}

/** Names all that gives access to a store, for a person to check when there is no later store to compare with. */
async function listGrants(store: Store): Promise<string[]> {
  const lists: string[][] = [];
  for (const [table, { describe }] of grantsIn(store)) {
    const rows = await store.db.all<{ described: string | null }>(
      sql`SELECT DISTINCT ${raw(describe)} AS described FROM ${quoted(table)} t ORDER BY 1`,
    );
    lists.push(rows.flatMap(({ described }) => described ?? []));
  }
  return lists.flat();
}

/** What a restore tells its operator about access. */
export interface AccessAfterRestore {
  /** What the backup had, and is known to have been revoked or closed since. */
  revoked: string[];
  /** Null if `revoked` is complete. Otherwise all that gives access now, for a person to check. */
  live: string[] | null;
}

/** `later` has what each replaced store grants, oldest first, with undefined for one that could not be compared. */
export async function settleAccess(
  restored: Store,
  later: (Grants | undefined)[],
): Promise<AccessAfterRestore> {
  const compared = later.filter((grants) => grants !== undefined);
  const revoked = await carryOverOutcomes(restored.db, compared);
  for (const grants of compared) revoked.push(...(await carryOverRevocations(restored, grants)));
  // Only the store that was last in use knows of every revocation.
  return { revoked, live: later.at(-1) ? null : await listGrants(restored) };
}
