import { expect, test } from "vitest";
import { eventually } from "#test/eventually";
import { serve } from "#test/server";
import { queryPostgres } from "#test/store";
import { checkWrites } from "./check-writes";

test("health says that the database is read-only though no one has filed, and then that it no longer is", async () => {
  const { ctx, env, anonymous } = await serve({ env: { DEBRIEF_LOG_LEVEL: "silent" } });
  const name = new URL(env.DEBRIEF_DATABASE_URL).pathname.slice(1);

  for (const isReadOnly of [true, false]) {
    const admin = process.env.DEBRIEF_TEST_CLUSTER;
    await queryPostgres(admin, `ALTER DATABASE ${name} SET default_transaction_read_only = ${isReadOnly}`);
    await queryPostgres(
      admin,
      `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '${name}'`,
    );
    await eventually(async () => {
      await checkWrites(ctx).catch(() => undefined);
      expect(await anonymous.rest("GET", "/health")).toMatchObject({
        status: 200,
        body: {
          writable: !isReadOnly,
          write_error: isReadOnly ? expect.stringContaining("read-only") : null,
        },
      });
    });
  }
});
