import { cpus, loadavg } from "node:os";
import { Command } from "commander";
import { median, percentile } from "../../bench/stats";
import { printTable } from "../../bench/table";
import { crashRounds } from "./crash";
import { mixedLoad } from "./endurance";
import { floods, weather, FLOOD_AGENTS } from "./floods";
import { sweepAtSize } from "./retention";
import { MIB, times, withRig } from "./rig";

interface Options {
  rounds: number;
  reports: number;
  minutes: number;
  only?: string;
}

const longest = (values: number[]) => percentile(values, 1);

/** The figure, marked if it breaks its promise. The run goes on, and fails at the end. */
function atMost(limit: number, value: number) {
  if (value <= limit) return value;
  process.exitCode = 1;
  return `${Math.round(value).toLocaleString("en")} **missed**`;
}

const parts: Record<string, (options: Options) => Promise<void>> = {
  async crash({ rounds, minutes }) {
    const tally = await crashRounds(rounds, AbortSignal.timeout(minutes * 60_000));
    printTable("Crashes", Object.keys(tally), [Object.values(tally)]);
  },

  async floods({ only = "" }) {
    const rows = [];
    for (const [name, flood] of Object.entries(floods).filter(([name]) => new RegExp(only).test(name))) {
      const row = await withRig(FLOOD_AGENTS, async (rig) => {
        // Loading a transport's code on its first use is no part of a flood.
        await rig.agent(0).tool("list_reports");
        const resident: number[] = [];
        const sample = () =>
          rig.memory().then(
            (memory) => resident.push(memory.resident),
            () => undefined,
          );
        const sampling = setInterval(sample, 200);
        const { reports, health, stall } = await weather(rig, flood, true).finally(() =>
          clearInterval(sampling),
        );
        await sample();
        return [
          name,
          atMost(100, stall),
          atMost(1000, longest(reports)),
          atMost(1000, longest(health)),
          longest(resident),
        ];
      }).catch((error) => {
        console.error(error);
        process.exitCode = 1;
        return [name, "**failed**", "", "", ""];
      });
      console.error(row.join(" · "));
      rows.push(row);
    }
    printTable(
      "Floods",
      ["Flood", "Longest stall, ms", "Slowest report, ms", "Slowest health, ms", "Peak memory, MiB"],
      rows,
    );
  },

  async retention({ reports }) {
    const { before, after, seconds, waits } = await sweepAtSize(reports);
    printTable(
      "Retention",
      ["Swept", "Seconds", "Writes", "Median, ms", "p99, ms", "Longest, ms", "Before, MiB", "After, MiB"],
      [
        [
          ...[reports, seconds, waits.length, median(waits), percentile(waits, 0.99)],
          ...[atMost(250, longest(waits)), before / MIB, after / MIB],
        ],
      ],
    );
  },

  async endurance({ minutes }) {
    const { done, samples } = await mixedLoad(minutes * 60);
    const quarters = times(4, (index) =>
      samples.slice((samples.length * index) / 4, (samples.length * (index + 1)) / 4),
    ).map((quarter) => ({
      resident: median(quarter.map(({ resident }) => resident)),
      // The lowest reading is the nearest to what a collection leaves.
      heap: Math.min(...quarter.map(({ heap }) => heap)),
      log: longest(quarter.map(({ log }) => log)),
    }));
    // The first quarter is the warm-up.
    const [, warm] = quarters;
    printTable("Mixed load", Object.keys(done), [Object.values(done)]);
    printTable(
      `${minutes} minutes, in MiB`,
      ["Quarter", "Median memory", "Lowest heap", "Largest write-ahead log"],
      quarters.map(({ resident, heap, log }, index) => [
        index + 1,
        atMost(index > 1 ? warm.resident * 1.15 : Infinity, resident),
        atMost(index > 1 ? warm.heap * 1.15 : Infinity, heap),
        atMost(64, log),
      ]),
    );
  },
};

await new Command("npm run soak --")
  .description("Runs the long reliability tests on the built server, and prints their figures.")
  .argument("[parts...]", `any of ${Object.keys(parts).join(", ")}`, Object.keys(parts))
  .option("--rounds <count>", "how many crashes", Number, 200)
  .option("--reports <count>", "how many reports to sweep", Number, 500_000)
  .option(
    "--minutes <count>",
    "how long the mixed load lasts, and the most that the crashes may take",
    Number,
    20,
  )
  .option("--only <pattern>", "only the floods whose names match")
  .action(async (names: string[], options: Options, command: Command) => {
    const chosen = names.map((name) => parts[name] ?? command.error(`There is no part "${name}".`));
    console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
    for (const part of chosen) {
      await part(options);
      console.log(`\nLoad average at the end: ${loadavg()[0].toFixed(1)}`);
    }
  })
  .parseAsync();
