import { LRUCache } from "lru-cache";
import { actionType } from "@/core/audit-actions";
import { cachePromise } from "@/server/platform/cache-promise";
import type { Platform } from "@/server/platform/platform";
import type { Actor } from "./actor";
import { isAdmin, visibilityKey, visibleAgents } from "./policy";

/** The names of the agents that an actor may read; null for all of them. */
export type VisibleAgents = ReadonlySet<string> | null;

export const isVisible = (visible: VisibleAgents, agentName: string): boolean =>
  visible?.has(agentName) ?? true;

export interface Access {
  visibleAgentsOf(actor: Actor): Promise<VisibleAgents>;
  /** Looks for changes of access that another process made. */
  refresh(): Promise<void>;
}

/** With more new audit entries than this, access is assumed to have changed. */
const MOST_ENTRIES_READ = 100;

/** The policy's answers for raw SQL and sockets, cached until access changes. */
export function createAccess({ db, events }: Platform): Access {
  const cache = new LRUCache<string, Promise<VisibleAgents>>({ max: 2000 });
  events.on("accessChanged", () => cache.clear());

  async function visibleAgentsOf(actor: Actor): Promise<VisibleAgents> {
    if (isAdmin(actor)) return null;
    return cachePromise(cache, visibilityKey(actor), async () => {
      const agents = await db.agent.findMany({ where: visibleAgents(actor), select: { name: true } });
      return new Set(agents.map((agent) => agent.name));
    });
  }

  let lastEntry = 0;
  async function refresh(): Promise<void> {
    const entries = await db.auditEntry.findMany({
      where: { id: { gt: lastEntry } },
      select: { id: true, action: true },
      orderBy: { id: "desc" },
      take: MOST_ENTRIES_READ,
    });
    lastEntry = Math.max(lastEntry, entries[0]?.id ?? 0);
    if (
      entries.length === MOST_ENTRIES_READ ||
      entries.some(({ action }) => actionType(action).changesAccess)
    )
      events.emit("accessChanged");
  }

  return { visibleAgentsOf, refresh };
}
