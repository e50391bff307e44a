import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { overRest } from "../../bench/calls";
import { send, type Call } from "../../bench/load";
import { smallReport } from "../../bench/reports";
import { time } from "../../bench/stats";
import type { Rig } from "./rig";

const PAUSE_MS = 20;

/**
 * While the work goes on, `agent-0` files small reports and `/api/health` is polled. Rejects if either is ever refused,
 * and otherwise resolves to how many milliseconds each answer took.
 */
export async function besideBystander(rig: Rig, work: () => Promise<unknown>) {
  let isWorking = true;
  async function poll(callOf: (index: number) => Call) {
    const client = new Client(rig.server.url);
    const waits: number[] = [];
    do {
      waits.push(await time(() => send(client, callOf(waits.length))));
      await sleep(PAUSE_MS);
    } while (isWorking);
    await client.close();
    return waits;
  }

  const { headers } = rig.agent(0);
  const [reports, health] = await Promise.all([
    poll((index) => overRest(smallReport(index, 1), headers)),
    poll(() => ({ path: "/api/health" })),
    work().finally(() => (isWorking = false)),
  ]);
  return { reports, health };
}
