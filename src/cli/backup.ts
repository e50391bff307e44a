import { resolve } from "node:path";
import type { Command } from "commander";
import { badRequest } from "@/core/refusal";
import { backUp } from "@/server/platform/backup/backup";
import { restore } from "@/server/platform/backup/restore";
import type { AccessAfterRestore } from "@/server/platform/backup/revocations";
import { readSettings } from "@/server/platform/settings";
import { print } from "./output";

function sqliteDataDir(): string {
  const { dataDir, databaseUrl } = readSettings(process.env);
  if (databaseUrl) {
    throw badRequest(
      "This store is on PostgreSQL. Back it up with pg_dump. Restore it with pg_restore, and then run `debrief after-restore`.",
    );
  }
  return dataDir;
}

/** `npm run debrief` moves to the checkout, and notes where the person was. */
const asTyped = (file: string): string =>
  resolve(process.env.npm_lifecycle_event === "debrief" ? (process.env.INIT_CWD ?? "") : "", file);

function describeAccess({ revoked, live }: AccessAfterRestore): string {
  const sections = [
    ["What was revoked or closed after the backup stays so:", ...revoked],
    [
      "What was revoked lately could not be learned from the replaced store. All of this works now, so end again whatever you had ended:",
      ...(live ?? []),
    ],
  ].filter((lines) => lines.length > 1);
  return (
    sections.map((lines) => lines.join("\n  ")).join("\n") || "Nothing in the backup has been revoked since."
  );
}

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
    .action(async (name: string, _: object, command: Command) => {
      const restored = await restore(sqliteDataDir(), asTyped(name));
      const kept = restored.replaced
        ? ` The store that it replaced is in ${restored.replaced}; delete that when you are sure.`
        : "";
      print(
        command,
        restored,
        `Restored the store, with its ${restored.reports} reports.${kept}\n${describeAccess(restored)}`,
      );
    });

  program
    .command("after-restore [replaced-url]")
    .description(
      "after pg_restore, carry revocations over from the replaced database, or list what gives access",
    )
    .action(async (replacedUrl: string | undefined, _: object, command: Command) => {
      const { databaseUrl } = readSettings(process.env);
      if (!databaseUrl)
        throw badRequest("This store is on SQLite, where `debrief restore` does this itself.");
      const { settleAfterPgRestore } = await import("@/server/platform/backup/after-pg-restore");
      const access = await settleAfterPgRestore(databaseUrl, replacedUrl);
      print(command, access, describeAccess(access));
    });
}
