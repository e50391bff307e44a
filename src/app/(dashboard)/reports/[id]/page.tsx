import type { Metadata } from "next";
import type { ReactNode } from "react";
import { loadReport } from "@/features/report/load-report";
import { ReportView } from "@/features/report/report-view";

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
    <div className="mx-auto w-full max-w-5xl px-4 py-5 sm:px-8 sm:py-8 print:max-w-none print:p-0">
      <ReportView id={id} initial={await loadReport(id)} />
    </div>
  );
}
