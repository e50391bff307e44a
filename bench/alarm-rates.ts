// Prints the tables in docs/attention.md. The simulations are seeded, so every machine prints the same.
import {
  falseLateRate,
  IRREGULAR_GAPS,
  METRIC_MODELS,
  unusualRates,
  unusualRowRates,
} from "../test/simulated-series";

const SEEDS = Number(process.argv[2] ?? 1000);

console.log("| Metric | False alarms in 1,000 reports | Tenfold jumps caught |\n|---|--:|--:|");
for (const model of METRIC_MODELS) {
  const { falseAlarms, caught } = unusualRates(model, SEEDS);
  console.log(`| ${model.name} | ${(falseAlarms * 1000).toFixed(2)} | ${(caught * 100).toFixed(1)}% |`);
}

console.log("\n| Each of 20 rows | False alarms in 1,000 reports | Tenfold jumps caught |\n|---|--:|--:|");
for (const model of METRIC_MODELS) {
  const { falseAlarms, caught } = unusualRowRates(model, SEEDS / 10);
  console.log(`| ${model.name} | ${(falseAlarms * 1000).toFixed(2)} | ${(caught * 100).toFixed(1)}% |`);
}

console.log("\n| Arrivals | Late items in 1,000 reports |\n|---|--:|");
for (const [name, gap] of Object.entries(IRREGULAR_GAPS)) {
  console.log(`| ${name} | ${(falseLateRate(gap, SEEDS, 100) * 1000).toFixed(2)} |`);
}
