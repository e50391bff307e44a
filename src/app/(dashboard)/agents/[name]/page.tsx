import type { Metadata } from "next";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { AgentPage } from "@/features/agents/agent-page";
import { prefetch } from "@/features/api/server";
import { AttentionStrip } from "@/features/attention/attention-strip";
import { loadOpenItems } from "@/features/attention/load-open-items";
import { Feed } from "@/features/feed/feed";
import { loadFeed } from "@/features/feed/load-feed";

interface Props {
  params: Promise<{ name: string }>;
  searchParams: Promise<SearchParams>;
}

/** Without the "~" that a redirect in next.config.js adds to some names. */
const nameOf = async ({ params }: Props): Promise<string> => (await params).name.replace(/~$/, "");

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: await nameOf(props) };
}

export default async function Page(props: Props): Promise<ReactNode> {
  const [name, query] = await Promise.all([nameOf(props), props.searchParams]);
  const [agent, attention, feed] = await Promise.all([
    prefetch((api) => api.agents.get({ name })),
    loadOpenItems(name),
    query.tab ? undefined : loadFeed(query, name),
  ]);
  return (
    <AgentPage
      name={name}
      initial={agent}
      attention={<AttentionStrip agentName={name} initial={attention} />}
      feed={<Feed agent={name} loaded={feed} />}
    />
  );
}
