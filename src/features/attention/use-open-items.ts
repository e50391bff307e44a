import { MINUTE } from "@/core/time";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import type { ItemPage } from "./kinds";
import { ITEMS_IN_STRIP } from "./params";

/** No event marks the end of a snooze. */
export const SNOOZE_CHECK = MINUTE;

/** The newest few open items and their total, kept live. */
export function useOpenItems(agent_name?: string, initial?: ItemPage): ItemPage | undefined {
  const { data, refetch } = trpc.attention.list.useQuery(
    { agent_name, limit: ITEMS_IN_STRIP },
    { initialData: initial, refetchInterval: SNOOZE_CHECK },
  );
  useLiveRefresh(
    ["attention_changed", "agent_report_deleted"],
    // The strip and the navigation share this query, and need not cancel each other's request.
    () => refetch({ cancelRefetch: false }),
    (notice) => !agent_name || notice.agent_name === agent_name,
  );
  return data;
}
