import { setTimeout as sleep } from "node:timers/promises";

/** Long enough for a whole request, which takes several turns of the event loop, to be served between two steps. */
const PAUSE_MS = 2;

/** Does long work on the store in short steps, with room for filing between them. A step says whether there is more. */
export async function inSteps(step: () => Promise<boolean>, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted && (await step())) await sleep(PAUSE_MS);
}
