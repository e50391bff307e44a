import { headers } from "next/headers";
import type { Caller } from "@/server/api/root";

/** The API for a server component, as the person who asked for the page. */
export async function serverApi(): Promise<Caller> {
  return globalThis.debrief.api(await headers());
}
