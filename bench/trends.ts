import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "@/core/time";
import { asBatch } from "./calls";
import { type Debrief, launchDebrief } from "./debrief";
import { runLoad, type Call } from "./load";
import type { Options } from "./options";
import { contentMaker } from "./reports";
import { median, takingTurns, time } from "./stats";
import { printTable, verdict } from "./table";

const POINTS = { short: 1000, long: 130_000 };
const READS_A_ROUND = 15;
/** Long enough for the job that summarizes new points to run again. */
const SETTLING = 15 * SECOND;

/** Files a report for each of the last `count` minutes, and resolves to the id of their series. */
async function fillSeries(server: Debrief, subject: string, count: number): Promise<string> {
  const start = Date.now() - count * MINUTE;
  const { number, times } = contentMaker(count);
  function* batches(): Generator<Call> {
    for (let first = 0; first < count; first += 500) {
      const reports = times(Math.min(500, count - first), (index) => ({
        report_type: "ops.health",
        title: "Health",
        subject,
        period_end: new Date(start + (first + index) * MINUTE).toISOString(),
        payload: {
          requests: 900 + number(200),
          errors: number(9),
          latency_ms: 200 + number(90),
          cost_usd: number(500) / 100,
        },
      }));
      yield asBatch(reports, server.agents[0]);
    }
  }
  await runLoad(server.url, [batches()]);
  return (await server.admin.api.series.list.query({ subject })).series[0]?.id ?? "";
}

/** Whether a trend slows down as its series grows. */
export async function benchTrends({ rounds, scale }: Options): Promise<void> {
  const server = await launchDebrief(1);
  const longCount = Math.round(POINTS.long * scale);
  const short = await fillSeries(server, "short", POINTS.short);
  const long = await fillSeries(server, "long", longCount);
  await server.assertStored(POINTS.short + longCount);
  await sleep(SETTLING);

  async function compare(query: string): Promise<[number, number]> {
    const read = (id: string) => (): Promise<number> =>
      time(async () => {
        const { status, text } = await server.admin.rest("GET", `/series/${id}/trend?${query}`);
        if (status !== 200) throw new Error(`The trend answered ${status}: ${text}`);
      });
    const runs = await takingTurns(rounds * READS_A_ROUND, { short: read(short), long: read(long) });
    return [median(runs.short), median(runs.long)];
  }

  const [whole, byDay] = [await compare(""), await compare("by=day&reduce=sum&timezone=Asia/Kolkata")];
  await server.discard();
  printTable(
    "A trend of four metrics, ms",
    ["Trend", "1,000 points", longCount.toLocaleString("en"), "Ratio"],
    [
      ["Every report", ...whole, verdict(whole[1] / whole[0], { atMost: 2 })],
      ["Summed by day", ...byDay, ""],
    ],
  );
}
