import type { Metadata } from "next";
import { createLoader, type SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { AttentionPage } from "@/features/attention/attention-page";
import { attentionParams } from "@/features/attention/params";
import { Page } from "@/features/shell/page";

export const metadata: Metadata = { title: "Attention" };

const readFilters = createLoader(attentionParams);

export default async function AttentionRoute(props: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const { state, kind, agent_name } = await readFilters(props.searchParams);
  const filters = { state, kind: kind ?? undefined, agent_name: agent_name ?? undefined };
  return (
    <Page>
      <AttentionPage initial={await prefetch((api) => api.attention.list(filters))} />
    </Page>
  );
}
