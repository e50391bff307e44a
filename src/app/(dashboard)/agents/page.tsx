import type { Metadata } from "next";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { AgentList } from "@/features/agents/agent-list";
import { prefetch } from "@/features/api/server";
import { AddAgent } from "@/features/onboarding/add-agent";
import { Page } from "@/features/shell/page";

export const metadata: Metadata = { title: "Agents" };

export default async function AgentsPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  return "add" in (await props.searchParams) ? (
    <Page width="narrow">
      <AddAgent title="Add an agent" />
    </Page>
  ) : (
    <Page>
      <AgentList initial={await prefetch((api) => api.agents.list())} />
    </Page>
  );
}
