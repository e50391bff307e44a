import { readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { migrateInPlace } from "@/server/platform/db/sqlite/migrate";

test.for([
  [
    ["late", "flagged"],
    ["question", "late", "flagged"],
  ],
  [["late"], ["late"]],
])("after an upgrade, a webhook for %j hears of %j, and shares stay read-only", ([before, after]) => {
  const store = new Sqlite(":memory:")
    .unsafeMode()
    .exec(readFileSync("test/fixtures/stores/0002_search_and_store.sql", "utf8"));
  store.prepare("UPDATE webhooks SET attention_kinds = ?").run(JSON.stringify(before));
  migrateInPlace(store);

  expect(store.prepare("SELECT attention_kinds, replies FROM webhooks").all()).toEqual([
    { attention_kinds: JSON.stringify(after), replies: 0 },
  ]);
  expect(store.prepare("SELECT can_reply FROM shares").all()).toEqual([{ can_reply: 0 }]);
  store.close();
});
