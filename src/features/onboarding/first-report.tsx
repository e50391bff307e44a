"use client";

import { CircleCheck } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { SECOND } from "@/core/time";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { Card } from "@/ui/card";
import type { NewKey } from "./new-key";

const ReportView = dynamic(async () => (await import("@/features/report/report-view")).ReportView);

/** No event tells of a key's first use. */
const POLL_MS = 2 * SECOND;

/** Waits for this key's own report. One that an older key filed proves nothing. */
export function FirstReport({ agent: { name, key } }: { agent: NewKey }): ReactNode {
  const isThisKey = ({ prefix }: { prefix: string }): boolean => key.startsWith(prefix);
  const { data, refetch } = trpc.agents.keys.useQuery(
    { name },
    {
      refetchInterval: ({ state }) => (state.data?.keys.find(isThisKey)?.first_report_id ? false : POLL_MS),
      // The person is most likely in a terminal by now.
      refetchIntervalInBackground: true,
    },
  );
  const own = data?.keys.find(isThisKey);
  useLiveRefresh(["agent_report"], refetch, (notice) => !own?.first_report_id && notice.agent_name === name);

  if (!own?.last_used_at)
    return <Waiting>Waiting for {name} to connect. Its report will appear here.</Waiting>;
  if (!own.first_report_id) return <Waiting>{name} has connected. Waiting for its report.</Waiting>;
  return (
    <div className="animate-appear space-y-2.5">
      <p
        ref={bringIntoView}
        role="status"
        className="flex scroll-mb-48 items-center gap-2 text-sm font-medium text-ok"
      >
        <CircleCheck />
        It works: {name} filed this report.
      </p>
      <Card className="p-4 sm:p-5">
        <ReportView id={own.first_report_id} embedded />
      </Card>
    </div>
  );
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function Waiting({ children }: { children: ReactNode }): ReactNode {
  return (
    <p
      role="status"
      className="flex items-center gap-3 rounded-lg border border-dashed border-line-strong p-4 text-sm text-muted"
    >
      <span className="size-2 shrink-0 animate-pulse rounded-full bg-accent-solid" />
      <span className="min-w-0 wrap-anywhere">{children}</span>
    </p>
  );
}
