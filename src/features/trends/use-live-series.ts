import { REPORT_EVENTS, useLiveRefresh } from "@/features/live/use-live-refresh";

/** Refreshes when a report of this agent and type comes or goes. A part that is left out matches any. */
export function useLiveSeries(
  wanted: { agent_name?: string; report_type?: string },
  refresh: () => unknown,
): void {
  useLiveRefresh(REPORT_EVENTS, refresh, (notice) => {
    const isOtherAgent = wanted.agent_name && wanted.agent_name !== notice.agent_name;
    const isOtherType =
      wanted.report_type && "report_type" in notice && wanted.report_type !== notice.report_type;
    return !isOtherAgent && !isOtherType;
  });
}
