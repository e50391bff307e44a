import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { at } from "#test/instances";
import { ask, itemsOf, repliesOf } from "#test/questions";
import { serve, team } from "#test/server";
import { freshStore } from "#test/store";
import { findPostgres } from "../../../../scripts/postgres.js";
import { settleAfterPgRestore } from "./after-pg-restore";
import { backUp } from "./backup";
import { restore } from "./restore";

/** Makes a backup. Resolves to a function that restores it, and serves the result. */
async function backupOf(env: Record<string, string>) {
  const { DEBRIEF_DATABASE_URL: url, DEBRIEF_DATA_DIR: dataDir } = env;
  const copy = await freshStore();
  onTestFinished(copy.remove);
  const file = join(copy.dataDir, "backup");
  if (url) execFileSync(join(findPostgres(), "pg_dump"), ["--format=custom", `--file=${file}`, url]);
  else backUp(dataDir, file);

  return async () => {
    const copyUrl = copy.env.DEBRIEF_DATABASE_URL;
    if (url) execFileSync(join(findPostgres(), "pg_restore"), ["--dbname", copyUrl, file]);
    const { revoked } = await (url ? settleAfterPgRestore(copyUrl, url) : restore(dataDir, file));
    return { revoked, ...(await serve({ env: url ? copy.env : env })) };
  };
}

test("a question that closed after a backup stays closed, with the same reply", async () => {
  const { env, owner, scout, person, stop } = await team();
  const ids = [];
  for (const title of ["Given", "Not yet given", "Withdrawn", "Deleted", "Open"])
    ids.push(await ask(scout, { title }));
  const [given, waiting, withdrawn, deleted, open] = ids;
  const restoreBackup = await backupOf(env);

  await owner.api.questions.answer.mutate({ id: given, option: "Approve", text: "Today" });
  await owner.api.questions.answer.mutate({ id: deleted, option: "Approve" });
  const { replies: heard, next_cursor: after } = await scout.api.replies.list.query({ after: "0" });
  await owner.api.reports.delete.mutate({ id: deleted });
  await (await person("newcomer", "admin")).api.questions.answer.mutate({ id: waiting, decline: true });
  await scout.rest("DELETE", `/reports/${withdrawn}/question`);
  await stop();

  const server = await restoreBackup();
  const [reader, agent] = [at(server, owner), at(server, scout)];
  expect(server.revoked).toContain(`question of report ${given}: answered`);
  expect(await itemsOf(reader)).toMatchObject([{ report_id: open }]);
  for (const id of [given, waiting, withdrawn, deleted])
    expect((await reader.rest("POST", `/reports/${id}/answer`, { option: "Reject" })).status).toBe(409);
  expect(await repliesOf(agent, { after })).toMatchObject([
    { report_id: waiting, kind: "declined", by: null, first_given_at: null },
  ]);
  expect(await repliesOf(agent, { report_id: given })).toEqual([
    { ...heard[0], first_given_at: expect.any(String) },
  ]);

  await reader.api.questions.answer.mutate({ id: open, option: "Reject" });
  expect(await repliesOf(agent, { only_new: true })).toMatchObject([{ report_id: open, option: "Reject" }]);
});
