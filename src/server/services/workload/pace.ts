import { setImmediate as nextTurn } from "node:timers/promises";

const TURN_MS = 10;
const ITEMS_A_SLICE = 50;

/** When paced work began in this turn of the event loop. All requests share it, so that many cannot add up. */
let startedAt: number | undefined;

/** Call before each piece of long work on the main thread. It waits for a later turn once this one has had its share. */
export async function pace(): Promise<void> {
  while (startedAt !== undefined && performance.now() - startedAt > TURN_MS) await nextTurn();
  if (startedAt !== undefined) return;
  startedAt = performance.now();
  void nextTurn().then(() => (startedAt = undefined));
}

/** Works on a few items at a time, and lets other requests be served in between. */
export async function inSlices<Item>(
  items: Item[],
  work: (slice: Item[]) => Promise<unknown>,
): Promise<void> {
  for (let at = 0; at < items.length; at += ITEMS_A_SLICE) {
    if (items.length > ITEMS_A_SLICE) await pace();
    await work(items.slice(at, at + ITEMS_A_SLICE));
  }
}
