import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AgentPage } from "@/features/agents/agent-page";
import { prefetch } from "@/features/api/server";

interface Props {
  params: Promise<{ name: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).name };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  const { name } = await params;
  return <AgentPage name={name} initial={await prefetch((api) => api.agents.get({ name }))} feed={null} />;
}
