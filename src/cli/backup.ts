import { resolve } from "node:path";
import type { Command } from "commander";
import { badRequest } from "@/core/refusal";
import { readSettings } from "@/server/platform/settings";
import { backUp } from "@/server/platform/backup/backup";
import { restore } from "@/server/platform/backup/restore";
import { print } from "./output";

function sqliteDataDir(): string {
  const { dataDir, databaseUrl } = readSettings(process.env);
  if (databaseUrl) {
    throw badRequest(
      "This store is on PostgreSQL. Back it up with pg_dump and restore it with pg_restore: the database holds everything.",
    );
  }
  return dataDir;
}

/** `npm run debrief` moves to the checkout, and notes where the person was. */
const asTyped = (file: string): string =>
  resolve(process.env.npm_lifecycle_event === "debrief" ? (process.env.INIT_CWD ?? "") : "", file);

export function addBackup(program: Command): void {
  program
    .command("backup <file>")
    .description("copy the store whole, even while a server is using it")
    .action((name: string, _: object, command: Command) => {
      const file = asTyped(name);
      const { reports } = backUp(sqliteDataDir(), file);
      print(command, { file, reports }, `Copied the store, with its ${reports} reports, to ${file}.`);
    });

  program
    .command("restore <file>")
    .description("check a backup, and put it in place of the store")
    .action((name: string, _: object, command: Command) => {
      const restored = restore(sqliteDataDir(), asTyped(name));
      const kept = restored.replaced
        ? ` The store that it replaced is in ${restored.replaced}; delete that when you are sure.`
        : "";
      print(command, restored, `Restored the store, with its ${restored.reports} reports.${kept}`);
    });
}
