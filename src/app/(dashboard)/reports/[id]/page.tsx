import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadReport } from "@/features/report/load-report";
import { ReportView } from "@/features/report/report-view";
import { Page } from "@/features/shell/page";

interface Props {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const report = await loadReport((await params).id);
  return { title: report?.summary.title ?? "Report" };
}

export default async function ReportPage({ params }: Props): Promise<ReactNode> {
  const { id } = await params;
  return (
    <Page>
      <ReportView id={id} initial={await loadReport(id)} />
    </Page>
  );
}
