import { headers } from "next/headers";
import type { Caller } from "@/server/api/root";

/** The API for a server component, as the person who asked for the page. */
export async function serverApi(): Promise<Caller> {
  return globalThis.debrief.api(await headers());
}

const REFUSALS = new Set<unknown>(["BAD_REQUEST", "UNAUTHORIZED", "FORBIDDEN", "NOT_FOUND"]);

/**
 * Data for the HTML, to pass to a query as `initialData`. A refusal gives undefined: the browser then asks,
 * and shows why. A fault goes on to the error page.
 */
export async function prefetch<Data>(load: (api: Caller) => Promise<Data>): Promise<Data | undefined> {
  try {
    return await load(await serverApi());
  } catch (error) {
    if (error instanceof Error && "code" in error && REFUSALS.has(error.code)) return undefined;
    throw error;
  }
}
