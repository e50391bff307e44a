import type { Command } from "commander";
import { badRequest } from "@/core/refusal";
import { readSettings } from "@/server/platform/settings";
import { print } from "./output";

export function addMoveTo(program: Command): void {
  program
    .command("move-to <url>")
    .description("copy the SQLite store into an empty PostgreSQL database")
    .action(async (url: string, _: object, command: Command) => {
      if (!/^postgres(ql)?:\/\//.test(url))
        throw badRequest("url must be a PostgreSQL URL, such as postgresql://user:password@host/debrief.");

      const [{ moveToPostgres }, { SingleBar }] = await Promise.all([
        import("@/server/platform/move/move"),
        import("cli-progress"),
      ]);
      const bar = new SingleBar({
        format: "Copying [{bar}] {percentage}%, {value} of {total} rows",
        noTTYOutput: true,
        // Left alone, the bar turns line wrapping off, and Ctrl-C would leave it so.
        linewrap: true,
      });
      const { dataDir } = readSettings(process.env);
      const moved = await moveToPostgres(dataDir, url, (copied, total) =>
        bar.isActive ? bar.update(copied) : bar.start(total, copied),
      ).finally(() => bar.stop());

      print(
        command,
        moved,
        `Copied and checked ${moved.rows} rows, ${moved.reports} of them reports. The store in ${dataDir} is unchanged.\n` +
          "Now set DEBRIEF_DATABASE_URL to that URL, and start Debrief.",
      );
    });
}
