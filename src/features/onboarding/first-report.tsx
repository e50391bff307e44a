"use client";

import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { SECOND } from "@/core/time";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { ReportView } from "@/features/report/report-view";
import { Card } from "@/ui/card";
import type { NewKey } from "./connect-agent";

/** No event tells of a key's first use. */
const POLL_MS = 2 * SECOND;

/** Waits for the key to be used and a report to follow. A report filed with an older key proves nothing. */
export function FirstReport({ agent: { name, key } }: { agent: NewKey }): ReactNode {
  const isThisKey = ({ prefix }: { prefix: string }): boolean => key.startsWith(prefix);
  const keys =
    trpc.agents.keys.useQuery(
      { name },
      {
        refetchInterval: ({ state }) => (state.data?.keys.find(isThisKey)?.last_used_at ? false : POLL_MS),
        // The person is most likely in a terminal by now.
        refetchIntervalInBackground: true,
      },
    ).data?.keys ?? [];
  const own = keys.find(isThisKey);

  return own?.last_used_at ? (
    <ReportSince name={name} from={keys.length === 1 ? own.created_at : own.last_used_at} />
  ) : (
    <Waiting>Waiting for {name} to connect. Its report will appear here.</Waiting>
  );
}

function ReportSince({ name, from }: { name: string; from: string }): ReactNode {
  // The key's time of last use moves on, but the report that is shown should not.
  const [since] = useState(from);
  const filed = trpc.reports.list.useQuery({ agent_name: name, since, after: "0", limit: 1 });
  const first = filed.data?.reports[0];
  useLiveRefresh(["agent_report"], filed.refetch, (notice) => !first && notice.agent_name === name);

  if (!first) return <Waiting>{name} has connected. Waiting for its report.</Waiting>;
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
        <ReportView id={first.id} embedded />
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
