"use client";

import { Bot } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { AgentTrends } from "@/features/trends/agent-trends";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { PageHeader } from "@/ui/headings";
import { EmptyState, FailedState } from "@/ui/states";
import { LinkTabs } from "@/ui/tabs";
import type { Agent } from "./agent";
import { AgentKeys } from "./agent-keys";
import { AgentSettings } from "./agent-settings";
import { AgentSharing } from "./agent-sharing";

interface Tab {
  id: string;
  label: string;
  /** Only for those who manage the agent. */
  managed?: boolean;
  panel: ReactNode;
}

const GUTTER = "px-4 sm:px-8";

function Panel({ wide, children }: { wide?: boolean; children: ReactNode }): ReactNode {
  return <div className={`${GUTTER} space-y-8 py-6 ${wide ? "max-w-7xl" : "max-w-4xl"}`}>{children}</div>;
}

export function AgentPage({
  name,
  initial,
  attention,
  feed,
}: {
  name: string;
  initial?: Agent;
  attention: ReactNode;
  feed: ReactNode;
}): ReactNode {
  const { data: agent, error, refetch } = trpc.agents.get.useQuery({ name }, { initialData: initial });
  useLiveRefresh([], refetch);
  const asked = useSearchParams().get("tab");

  if (error?.data?.code === "NOT_FOUND") return <Missing />;
  if (!agent) return error && <FailedState error={error} onRetry={refetch} />;

  const all: Tab[] = [
    { id: "reports", label: "Reports", panel: feed },
    {
      id: "trends",
      label: "Trends",
      panel: (
        <Panel wide>
          <AgentTrends name={agent.name} canManage={agent.can_manage} />
        </Panel>
      ),
    },
    {
      id: "keys",
      label: "Keys",
      managed: true,
      panel: (
        <Panel>
          <AgentKeys name={agent.name} />
        </Panel>
      ),
    },
    {
      id: "sharing",
      label: "Sharing",
      managed: true,
      panel: (
        <Panel>
          <AgentSharing agent={agent} />
        </Panel>
      ),
    },
    {
      id: "settings",
      label: "Settings",
      managed: true,
      panel: (
        <Panel>
          <AgentSettings agent={agent} />
        </Panel>
      ),
    },
  ];
  const tabs = all.filter((tab) => agent.can_manage || !tab.managed);
  const current = tabs.find((tab) => tab.id === asked) ?? tabs[0];

  return (
    <>
      <div className={`${GUTTER} space-y-3 pt-5 sm:pt-8`}>
        <PageHeader
          title={agent.name}
          description={
            <span className="flex flex-wrap items-center gap-x-3 gap-y-1 text-sm">
              Owned by {agent.owner.name}
              {agent.read_fleet && <Badge>Reads other agents</Badge>}
            </span>
          }
        />
        {attention}
        <LinkTabs
          label="Agent"
          tabs={tabs.map((tab, index) => ({
            href: `/agents/${agent.name}${index === 0 ? "" : `?tab=${tab.id}`}`,
            label: tab.label,
            current: tab === current,
          }))}
        />
      </div>
      {current?.panel}
    </>
  );
}

function Missing(): ReactNode {
  return (
    <EmptyState
      icon={Bot}
      title="This agent is not here"
      action={
        <Button asChild>
          <Link href="/agents">See your agents</Link>
        </Button>
      }
    >
      It was deleted, or it is not shared with you.
    </EmptyState>
  );
}
