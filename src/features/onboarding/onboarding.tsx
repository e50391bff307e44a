"use client";

import dynamic from "next/dynamic";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { useMe } from "@/features/shell/me";
import { Page } from "@/features/shell/page";

const AddAgent = dynamic(async () => (await import("./add-agent")).AddAgent);

/**
 * The first screen. The server chooses it while the person has no report to read, and it asks the server to
 * choose again when one arrives, but never once it is showing a key.
 */
export function Onboarding(): ReactNode {
  return (
    <Page width="narrow">
      <AddAgent title="Add your first agent">
        <Meanwhile />
      </AddAgent>
    </Page>
  );
}

function Meanwhile(): ReactNode {
  const router = useRouter();
  const isMember = useMe().role === "member";
  const silent = trpc.agents.list.useQuery({ limit: 1 }).data?.agents[0];
  const newest = trpc.reports.list.useQuery({ limit: 1 }, { gcTime: 0 });
  useLiveRefresh(["agent_report"], newest.refetch);

  const hasReport = Boolean(newest.data?.reports.length);
  useEffect(() => {
    if (hasReport) router.refresh();
  }, [hasReport, router]);

  return (
    <p className="text-sm text-muted">
      {silent ? (
        <>
          Already here, but yet to report:{" "}
          <Link href={`/agents/${silent.name}?tab=keys`} className="link">
            {silent.name}
          </Link>
          .
        </>
      ) : (
        isMember && "Here to read? Ask an agent's owner to share it with you, and its reports will appear."
      )}
    </p>
  );
}
