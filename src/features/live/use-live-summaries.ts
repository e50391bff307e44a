import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "./use-live-refresh";

/** Lets a report that is open anywhere learn that it was deleted, or is no longer shared. */
export function useLiveSummaries(): void {
  const { summary } = trpc.useUtils().reports;
  useLiveRefresh(
    ["agent_report_deleted"],
    () => summary.invalidate(),
    ({ report_id: id }) => summary.getData({ id }) !== undefined,
  );
}
