import type { Command } from "commander";
import { badRequest } from "@/core/refusal";
import { readSettings } from "@/server/platform/settings";
import { print } from "./output";
import { withProgress } from "./progress";

export function addMoveTo(program: Command): void {
  program
    .command("move-to <url>")
    .description("copy the SQLite store into an empty PostgreSQL database")
    .action(async (url: string, _: object, command: Command) => {
      if (!/^postgres(ql)?:\/\//.test(url))
        throw badRequest("url must be a PostgreSQL URL, such as postgresql://user:password@host/debrief.");

      const { moveToPostgres } = await import("@/server/platform/move/move");
      const { dataDir } = readSettings(process.env);
      const moved = await withProgress("Copying", "rows", (onProgress) =>
        moveToPostgres(dataDir, url, onProgress),
      );

      print(
        command,
        moved,
        `Copied and checked ${moved.rows} rows, ${moved.reports} of them reports. The store in ${dataDir} is unchanged, and no longer used.\n` +
          "Now set DEBRIEF_DATABASE_URL to that URL, and start Debrief.",
      );
    });
}
