import { cpus, totalmem } from "node:os";
import { Command } from "commander";
import { startCluster } from "../scripts/postgres.js";
import { benchCatchUp } from "./catch-up";
import { benchChanges } from "./changes";
import { benchFeatures } from "./features";
import { benchGrowth } from "./growth";
import { benchLargeReports } from "./large-reports";
import { benchMarkdown } from "./markdown";
import type { Options } from "./options";
import { benchPages } from "./pages";
import { benchReads } from "./reads";
import { benchRows } from "./rows";
import { benchScale } from "./scale";
import { benchSockets } from "./sockets";
import { benchTrends } from "./trends";
import { benchWrites } from "./writes";

const parts: Record<string, (options: Options) => Promise<void>> = {
  writes: benchWrites,
  sockets: benchSockets,
  reads: benchReads,
  scale: benchScale,
  pages: benchPages,
  features: benchFeatures,
  large: benchLargeReports,
  markdown: benchMarkdown,
  changes: benchChanges,
  growth: benchGrowth,
  trends: benchTrends,
  rows: benchRows,
  "catch-up": benchCatchUp,
};

await new Command("npm run bench --")
  .description("Measures the built product, beside any peers that are running, and prints Markdown tables.")
  .argument("[parts...]", `any of ${Object.keys(parts).join(", ")}`, Object.keys(parts))
  .option("--prefect <url>", "a Prefect server")
  .option("--prefect-pid <pid>", "its process, to read its memory", Number)
  .option("--ntfy <url>", "an ntfy server")
  .option("--ntfy-token <token>", "its access token", "")
  .option("--postgres", "store in a throwaway PostgreSQL cluster, instead of SQLite")
  .option("--rounds <count>", "how many runs each median is of", Number, 3)
  .option("--seed <number>", "chooses the payloads that growth tries", Number, 1)
  .option("--scale <factor>", "multiplies every count of reports", Number, 1)
  .action(async (names: string[], options: Options, command: Command) => {
    const chosen = names.map((name) => parts[name] ?? command.error(`There is no part "${name}".`));
    console.log(
      `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`,
    );
    const cluster = options.postgres ? await startCluster({ fsync: true }) : undefined;
    if (cluster) process.env.DEBRIEF_TEST_CLUSTER = cluster.url;
    try {
      for (const part of chosen) await part(options);
    } finally {
      cluster?.remove();
    }
  })
  .parseAsync();
