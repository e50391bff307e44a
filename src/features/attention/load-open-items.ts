import { prefetch } from "@/features/api/server";
import type { ItemPage } from "./kinds";
import { ITEMS_IN_STRIP } from "./params";

/** What `useOpenItems` starts from. */
export function loadOpenItems(agent_name?: string): Promise<ItemPage | undefined> {
  return prefetch((api) => api.attention.list({ agent_name, limit: ITEMS_IN_STRIP }));
}
