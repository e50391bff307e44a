import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { queryPostgres } from "#test/store";
import { storeFile } from "@/server/platform/data-dir";

// What no route tells, read from the store itself.

type Env = Record<string, string>;

async function selectNumber(env: Env, query: string): Promise<number> {
  if (env.DEBRIEF_DATABASE_URL)
    return Number(Object.values((await queryPostgres(env.DEBRIEF_DATABASE_URL, query))[0])[0]);
  const db = new Database(storeFile(env.DEBRIEF_DATA_DIR ?? ""), { readonly: true });
  try {
    return Number(db.prepare(query).pluck().get());
  } finally {
    db.close();
  }
}

export const countReports = (env: Env): Promise<number> =>
  selectNumber(env, "SELECT count(*) FROM agent_reports");

/** The last report that each background job has dealt with. */
const PROGRESS = {
  rows: "SELECT report_seq FROM row_index_progress",
  summaries: "SELECT summarized_seq FROM store",
};

export async function caughtUp(env: Env, job: keyof typeof PROGRESS): Promise<void> {
  const behind = `SELECT (SELECT max(seq) FROM agent_reports) - coalesce((${PROGRESS[job]}), 0)`;
  while ((await selectNumber(env, behind)) > 0) await sleep(100);
}

/** The database's size, free pages included, as it is once its log has been checkpointed. */
export function storeBytes(env: Env): Promise<number> {
  return selectNumber(
    env,
    env.DEBRIEF_DATABASE_URL
      ? "SELECT pg_database_size(current_database())"
      : "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
  );
}
