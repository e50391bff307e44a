import { prefetch } from "@/features/api/server";
import type { ItemPage } from "./kinds";
import { GLANCE } from "./params";

/** What `useOpenItems` starts from. */
export function loadOpenItems(agent_name?: string): Promise<ItemPage | undefined> {
  return prefetch((api) => api.attention.list({ agent_name, limit: GLANCE }));
}
