import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { debrief } from "#test/process";
import { freshStore } from "#test/store";
import { issueResetLink } from "@/server/auth/recovery/reset-link";
import { storeFile } from "@/server/platform/data-dir";
import { ASKS_MUCH, expectSameAnswers } from "./answers";
import { releases } from "./frozen";
import { frozenFile, notesOf, storeOf, upgraded } from "./thaw";

const MAY_BE_EMPTY = [
  // For a kind of OAuth client that is not offered.
  "oauth_client_assertions",
  // Its row is deleted as it is made.
  "write_checks",
  // Derived from the points of a series that has thousands, which would make every test here slow.
  "point_summaries",
];

describe.for(releases())("of %s,", (release) => {
  async function restore(env: Record<string, string>) {
    const file = join(env.DEBRIEF_DATA_DIR, "backup.db");
    writeFileSync(file, frozenFile(release, "backup.db"));
    await debrief(env, ["restore", file]);
  }

  test("the store has every kind of record", async () => {
    const { env } = await storeOf(release);
    const store = new Sqlite(storeFile(env.DEBRIEF_DATA_DIR));
    const empty = (store.pragma("main.table_list") as { name: string; type: string }[])
      .filter(({ name, type }) => type === "table" && !store.prepare(`SELECT 1 FROM "${name}"`).get())
      .map(({ name }) => name);
    store.close();
    expect(MAY_BE_EMPTY, "Make such a record in use.ts").toEqual(expect.arrayContaining(empty));
  });

  test("a backup restores whole on a new machine", ASKS_MUCH, async () => {
    const { env, remove } = await freshStore();
    onTestFinished(remove);
    await restore(env);
    await expectSameAnswers(await upgraded({ release, env, notes: notesOf(release, "sqlite") }));
  });

  test("a backup does not undo what was revoked after the upgrade", async () => {
    const store = await storeOf(release);
    const { ctx, stop } = await upgraded(store);
    await issueResetLink(ctx, { email: "owner@example.com", compromised: true });
    await stop();

    await restore(store.env);
    const { as } = await upgraded(store);
    const statusOf = async (caller: string) => (await as(caller).rest("GET", "/reports")).status;
    expect(await Promise.all(["owner", "scout", "colleague"].map(statusOf))).toEqual([401, 403, 200]);
  });
});
