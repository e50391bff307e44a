import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext } from "playwright";
import { Client } from "undici";
import { asBatch } from "./calls";
import { firstScreen, launchBrowser } from "./chromium";
import { launchDebrief, type Debrief } from "./debrief";
import { fill } from "./fill";
import { send } from "./load";
import type { Options } from "./options";
import { COMMON_WORD, smallReport } from "./reports";
import { median, percentile, takingTurns } from "./stats";
import { printTable } from "./table";

const FLOOD_SECONDS = 10;

/** KiB of script that a page loads, and whether the chart library is in it. */
async function scriptsOf(context: BrowserContext, path: string): Promise<[number, string]> {
  const page = await context.newPage();
  const scripts: Promise<string>[] = [];
  page.on(
    "response",
    (response) => response.request().resourceType() === "script" && scripts.push(response.text()),
  );
  await page.goto(path, { waitUntil: "networkidle" });
  const code = (await Promise.all(scripts)).join("");
  await context.close();
  return [code.length / 1024, code.includes("recharts-wrapper") ? "yes" : "no"];
}

/** What 200 reports a second do to an open feed. */
async function underFlood(server: Debrief, context: BrowserContext): Promise<(string | number)[][]> {
  const page = await context.newPage();
  await page.goto("/reports", { waitUntil: "networkidle" });
  let requests = 0;
  page.on("request", () => void requests++);
  const frameGaps = page.evaluate<number[]>(`new Promise((resolve) => {
    const gaps = [], start = performance.now();
    let last = start;
    requestAnimationFrame(function frame(now) {
      gaps.push(now - last);
      last = now;
      now - start < ${FLOOD_SECONDS * 1000} ? requestAnimationFrame(frame) : resolve(gaps);
    });
  })`);

  const client = new Client(server.url);
  const start = performance.now();
  for (let tick = 0; tick < FLOOD_SECONDS * 20; tick++) {
    const reports = Array.from({ length: 10 }, (_, index) => smallReport(1e6 + tick * 10 + index, tick % 20));
    await send(client, asBatch(reports, server.agents[tick % 20]));
    await sleep(Math.max(0, start + (tick + 1) * 50 - performance.now()));
  }
  const seconds = (performance.now() - start) / 1000;
  const asked = requests;
  await client.close();
  const gaps = await frameGaps;
  return [[(FLOOD_SECONDS * 200) / seconds, asked / seconds, percentile(gaps, 0.95), percentile(gaps, 1)]];
}

export async function benchPages({ rounds }: Options): Promise<void> {
  const server = await launchDebrief(1000);
  await fill(server, 10_000);
  const browser = await launchBrowser(server.url);
  const [report] = (await server.admin.api.reports.list.query({ agent_name: "agent-0" })).reports;

  const rows = [];
  for (const [name, path] of Object.entries({
    Overview: "/",
    Feed: "/reports",
    "A report": `/reports/${report?.id}`,
  })) {
    const { cold } = await takingTurns(rounds, {
      async cold() {
        const context = await browser.newContext();
        return firstScreen(context, path, COMMON_WORD).finally(() => context.close());
      },
    });
    rows.push([name, median(cold), ...(await scriptsOf(await browser.newContext(), path))]);
  }
  printTable(
    "Pages with 1,000 agents, on an empty cache",
    ["Page", "Content shows, ms", "Script, KiB unpacked", "Loads chart code"],
    rows,
  );
  printTable(
    "An open feed under a flood",
    ["Reports a second", "Its requests a second", "p95 between frames, ms", "Longest, ms"],
    await underFlood(server, await browser.newContext()),
  );
  await browser.close();
  await server.discard();
}
