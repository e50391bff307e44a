import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext } from "playwright";
import { overRest, toPrefect } from "./calls";
import { adminContext, emptyContext, firstScreen, launchBrowser } from "./chromium";
import { launchDebrief, type Debrief } from "./debrief";
import { fill } from "./fill";
import { sendOnce } from "./load";
import type { Options } from "./options";
import { launchPrefect, type Peer } from "./peers";
import { COMMON_WORD, leadName, nineRows } from "./reports";
import { median, takingTurns } from "./stats";
import { caughtUp } from "./store";
import { figure, printTable, verdict } from "./table";

const [AGENTS, REPORTS] = [1000, 10_000];
const VISITS_A_ROUND = 3;
const MOST_SCRIPT_KIB = 800;
/** Lets the browser finish opening one context and closing the last, which is no part of loading a page. */
const PAUSE = 300;

const PEER = "Prefect's artifact";
const TABLE = nineRows(0, 0);
const FIRST_ROW = leadName(0, 0);

interface Visit {
  open(browser: Browser): Promise<BrowserContext>;
  path: string;
  /** What the reader came for. */
  text: string;
}

async function debriefVisits(server: Debrief, scale: number): Promise<Record<string, Visit>> {
  await fill(server, REPORTS * scale, (run, agent) => nineRows(run + 1, agent));
  const { report_id } = JSON.parse(await sendOnce(server.url, overRest(TABLE, server.agents[0])));
  await caughtUp(server.env, "rows");
  const open = (browser: Browser): Promise<BrowserContext> => adminContext(browser, server.url);
  const title = `A ${COMMON_WORD} report`;
  return {
    "A report": { open, path: `/reports/${report_id}`, text: FIRST_ROW },
    Feed: { open, path: "/reports", text: title },
    Overview: { open, path: "/", text: title },
  };
}

async function prefectVisit({ url }: Peer): Promise<Visit> {
  const { id } = JSON.parse(await sendOnce(url, toPrefect(TABLE, 0)));
  return {
    open: (browser) => emptyContext(browser, url),
    path: `/artifacts/artifact/${id}`,
    text: FIRST_ROW,
  };
}

/** KiB of script files, unpacked, that a page loads until the network is idle. */
async function scriptOf(browser: Browser, { open, path, text }: Visit): Promise<number> {
  const context = await open(browser);
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(path, { waitUntil: "commit" });
  await page.getByText(text).first().waitFor({ state: "attached" });
  await page.waitForLoadState("networkidle");
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => new URL(name).pathname.endsWith(".js"))
      .reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0),
  );
  await context.close();
  return bytes / 1024;
}

async function timeOf(browser: Browser, { open, path, text }: Visit): Promise<number> {
  const context = await open(browser);
  await sleep(PAUSE);
  return firstScreen(context, path, text).finally(() => context.close());
}

/** How soon each page shows its content to a browser with an empty cache, beside Prefect's page of the same table. */
export async function benchPages({ prefect, rounds, scale }: Options): Promise<void> {
  const browser = await launchBrowser();
  const peer = prefect ? await launchPrefect(prefect, { withPages: true }) : undefined;
  const server = await launchDebrief(Math.ceil(AGENTS * scale));
  try {
    const visits = Object.entries({
      ...(await debriefVisits(server, scale)),
      ...(peer && { [PEER]: await prefectVisit(peer) }),
    });
    // This visit also warms each server.
    const scripts = new Map<string, number>();
    for (const [name, visit] of visits) scripts.set(name, await scriptOf(browser, visit));
    const times = await takingTurns(
      rounds * VISITS_A_ROUND,
      Object.fromEntries(visits.map(([name, visit]) => [name, () => timeOf(browser, visit)])),
    );

    const shown = (name: string): number => median(times[name] ?? []);
    printTable(
      "Pages, on an empty cache",
      ["Page", "On screen, ms", "Against Prefect (at least 5×)", `Script, KiB (at most ${MOST_SCRIPT_KIB})`],
      [...scripts].map(([name, kib]) =>
        name === PEER
          ? [name, shown(name), "", kib]
          : [
              name,
              shown(name),
              verdict(shown(PEER) / shown(name), { atLeast: 5 }),
              figure(kib) + (kib > MOST_SCRIPT_KIB ? " **missed**" : ""),
            ],
      ),
    );
  } finally {
    await Promise.all([browser.close(), server.discard(), peer?.discard()]);
  }
}
