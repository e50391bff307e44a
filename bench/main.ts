import { cpus, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { startCluster } from "../scripts/postgres.js";
import { benchDisk } from "./disk";
import { benchFeatures } from "./features";
import { benchGrowth } from "./growth";
import { benchLargeReports } from "./large-reports";
import { benchMarkdown } from "./markdown";
import type { Options } from "./options";
import { benchPages } from "./pages";
import { benchScale } from "./scale";
import { benchWrites } from "./writes";

const parts: Record<string, (options: Options) => Promise<void>> = {
  writes: benchWrites,
  pages: benchPages,
  disk: benchDisk,
  scale: benchScale,
  features: benchFeatures,
  large: benchLargeReports,
  markdown: benchMarkdown,
  growth: benchGrowth,
};

const absolute = (path: string): string => resolve(path);

await new Command("npm run bench --")
  .description("Measures the built product, beside any peers that it is given, and prints Markdown tables.")
  .argument("[parts...]", `any of ${Object.keys(parts).join(", ")}`, Object.keys(parts))
  .option("--prefect <program>", "the path of prefect", absolute)
  .option("--ntfy <program>", "the path of ntfy", absolute)
  .option("--postgres", "store in a PostgreSQL cluster of the bench's own, instead of SQLite")
  .option("--keep <folder>", "keep the stores that scale fills here, and use them again", absolute)
  .option("--only <pattern>", "only these rows of scale and features", (text) => new RegExp(text, "i"), /./)
  .option("--rounds <count>", "how many runs each median is of", Number, 3)
  .option("--seed <number>", "chooses the payloads that growth tries", Number, 1)
  .option("--scale <factor>", "multiplies every count of reports, and the length of a round", Number, 1)
  .action(async (names: string[], options: Options, command: Command) => {
    const { postgres, keep } = options;
    const chosen = names.map((name) => parts[name] ?? command.error(`There is no part "${name}".`));
    const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
    console.log(`${machine}, Node ${process.versions.node}, ${postgres ? "PostgreSQL" : "SQLite"}`);

    const cluster = postgres && (await startCluster({ fsync: true, folder: keep && join(keep, "cluster") }));
    if (cluster) process.env.DEBRIEF_TEST_CLUSTER = cluster.url;
    try {
      for (const part of chosen) await part(options);
    } finally {
      if (cluster && keep) cluster.stop("fast");
      else if (cluster) cluster.remove();
    }
  })
  .parseAsync();
