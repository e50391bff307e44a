import type { Command } from "commander";
import { rebuild } from "@/server/services/rebuild/rebuild";
import { print } from "./output";
import { withProgress } from "./progress";
import { withStore } from "./store";

export function addRebuild(program: Command): void {
  program
    .command("rebuild")
    .description(
      "derive previews, search, metrics and rows again from the payloads, even while a server runs",
    )
    .action(async (_: object, command: Command) => {
      const { reports, failed } = await withStore((ctx) =>
        withProgress("Rebuilding", "reports", (onProgress) => rebuild(ctx, { onProgress })),
      );
      const failures =
        failed.length > 0 ? ` These could not be read, and are as they were: ${failed.join(", ")}.` : "";
      print(
        command,
        { reports, failed },
        `Rebuilt ${reports} ${reports === 1 ? "report" : "reports"}.${failures}`,
      );
      if (failed.length > 0) process.exitCode = 1;
    });
}
