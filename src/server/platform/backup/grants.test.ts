import { expect, test } from "vitest";
import { serve } from "#test/server";
import { storeFile } from "@/server/platform/data-dir";
import { withConnection } from "./backup";
import { GRANTS } from "./grants";

/** A table with such a column holds a credential, or something of a person's. */
const SIGN_OF_ACCESS = /hash|token|secret|password|^user_?id$/i;
/** Such a column, like any flag, can take access away from a row that remains. */
const SIGN_OF_REVOKING = /revoked|disabled|deactivated|suspended|role|owner/i;

/** Tables and columns that look as if they gave access, and give none. */
const HARMLESS = [
  "agent_reports",
  "idempotency_keys",
  "my_numbers",
  "row_chunks",
  "series_visits",
  // Anyone may register a client. Access comes from a connection.
  "oauth_clients",
  "oauth_resources",
  "users.email_verified",
  // Set when the row is made.
  "links.signs_in",
  "accounts.by_link",
];

test("a restore carries over the revocations of every table and column that gives access", async () => {
  const { env } = await serve({ env: { DEBRIEF_DATABASE_URL: "" } });
  const columns = withConnection(storeFile(env.DEBRIEF_DATA_DIR), {}, (store) =>
    store
      .prepare(
        `SELECT t.name AS "table", c.name, c.type, k."table" AS parent FROM sqlite_schema t, pragma_table_info(t.name) c
         LEFT JOIN pragma_foreign_key_list(t.name) k ON k."from" = c.name WHERE t.type = 'table'`,
      )
      .all(),
  ) as { table: string; name: string; type: string; parent: string | null }[];

  const uncovered = columns.flatMap(({ table, name, type, parent }) => {
    if (!GRANTS[table]) return SIGN_OF_ACCESS.test(name) || parent === "users" ? [table] : [];
    const canRevoke = type === "BOOLEAN" || SIGN_OF_REVOKING.test(name);
    return canRevoke && !GRANTS[table].columns?.[name] ? [`${table}.${name}`] : [];
  });
  expect([...new Set(uncovered)].sort(), "Add it to GRANTS in grants.ts, or to HARMLESS").toEqual(
    HARMLESS.toSorted(),
  );

  const named = Object.entries(GRANTS).flatMap(([table, { key = ["id"], columns = {} }]) =>
    [...key, ...Object.keys(columns)].map((name) => `${table}.${name}`),
  );
  expect(columns.map(({ table, name }) => `${table}.${name}`)).toEqual(expect.arrayContaining(named));
});
