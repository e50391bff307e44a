import type { Metadata } from "next";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { ShareReport } from "@/features/links/share-report";
import { Page } from "@/features/shell/page";

export const metadata: Metadata = { title: "Share by link" };

export default async function ShareReportPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const { id } = await params;
  const initial = await prefetch(async (api) => ({
    summary: await api.reports.summary({ id }),
    preview: await api.links.report({ id }),
    links: await api.links.list({ report_id: id }),
  }));
  return (
    <Page>
      <ShareReport id={id} initial={initial} />
    </Page>
  );
}
