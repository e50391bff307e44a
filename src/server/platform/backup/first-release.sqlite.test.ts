import { readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { bearer, clients } from "#test/clients";
import { DUMPS } from "#test/reliability/dump";
import { serve } from "#test/server";
import { freshStore } from "#test/store";
import { issueResetLink } from "@/server/auth/recovery/reset-link";
import { storeFile } from "@/server/platform/data-dir";
import { backUp } from "./backup";
import { restore } from "./restore";

const DUMP = readFileSync(new URL("0002_search_and_store.sql", DUMPS), "utf8");

async function firstReleaseStore(additions = "") {
  const store = await freshStore();
  onTestFinished(store.remove);
  new Sqlite(storeFile(store.dataDir)).unsafeMode().exec(DUMP).exec(additions).close();
  return store;
}

test("a key that was limited to filing stays so when a backup from 0.1.0 is restored", async () => {
  const { env, dataDir } = await firstReleaseStore();
  const key = bearer(/dbf_\w+/.exec(DUMP)?.[0] ?? "");
  const statusAt = async ({ url }: { url: string }) =>
    (await clients(url, key).rest("GET", "/reports")).status;
  backUp(dataDir, join(dataDir, "backup"));

  const upgraded = await serve({ env });
  expect(await statusAt(upgraded)).toBe(200);
  await issueResetLink(upgraded.ctx, { email: "owner@example.com", compromised: true });
  await upgraded.stop();

  await restore(dataDir, join(dataDir, "backup"));
  expect(await statusAt(await serve({ env }))).toBe(403);
});

test("the upgrade from 0.1.0 signs out those who use single sign-on, and no one else", async () => {
  const { env } = await firstReleaseStore(`
    DELETE FROM sessions;
    INSERT INTO sessions (id, token, user_id, expires_at, updated_at) SELECT email, email, id, 4e12, 0 FROM users;
    INSERT INTO accounts (id, account_id, provider_id, user_id, updated_at)
      SELECT 'sso', 'https://id.example.com 1', 'oidc', id, 0 FROM users WHERE email = 'owner@example.com'`);
  const { ctx } = await serve({ env });
  expect(await ctx.db.session.findMany({ select: { id: true } })).toEqual([{ id: "colleague@example.com" }]);
});
