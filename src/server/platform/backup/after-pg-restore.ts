import type { Client } from "pg";
import { badRequest } from "@/core/refusal";
import { withConversions, withConnection } from "@/server/platform/db/postgres/connection";
import { asOnlyWriter, migratePostgres, selectTableNames } from "@/server/platform/db/postgres/migrate";
import { postgresSql } from "@/server/platform/db/postgres/statements";
import { readLaterGrants, settleAccess, type AccessAfterRestore, type Store } from "./revocations";

const storeOf = async (client: Client): Promise<Store> => ({
  db: postgresSql(withConversions(client)),
  tables: await selectTableNames(client),
});

/** Does for access what `restore` does on SQLite. The replaced database is only read. */
export function settleAfterPgRestore(url: string, replacedUrl?: string): Promise<AccessAfterRestore> {
  return withConnection(url, async (client) => {
    if (!(await selectTableNames(client)).includes("audit_log"))
      throw badRequest(`The database "${client.database}" holds no store. Run pg_restore first.`);
    // An older dump may lack the columns in which later revocations are recorded.
    await migratePostgres(client);
    const restored = await storeOf(client);
    if (!replacedUrl) return settleAccess(restored, []);

    const grants = await withConnection(replacedUrl, async (later) =>
      readLaterGrants(restored, await storeOf(later)),
    );
    if (!grants) {
      throw badRequest(
        "That database is not a later state of the restored one, or the restored one has been used since. Leave the URL out to list what gives access.",
      );
    }
    return asOnlyWriter(client, () => settleAccess(restored, [grants]));
  });
}
