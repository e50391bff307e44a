"use client";

import { type ReactNode, useEffect } from "react";
import type { Outputs } from "@/features/api/trpc";
import { BlockList } from "@/features/blocks/block-list";
import { ExportMenu } from "@/features/report/export-menu";
import { ReportHeader } from "@/features/report/report-header";
import { usePrint } from "@/features/report/use-print";

type PublicReportProps = Outputs["links"]["report"] & {
  /** Set in a preview, where the page has a heading of its own. */
  embedded?: boolean;
};

/** A report with nothing around it. A link's visitor and its maker's preview both get this. */
export function PublicReport({ report, blocks, embedded }: PublicReportProps): ReactNode {
  const { printing, print } = usePrint();

  // It names the tab, and the file that printing saves.
  useEffect(() => {
    if (embedded && !printing) return;
    const before = document.title;
    document.title = report.title;
    return () => void (document.title = before);
  }, [report.title, embedded, printing]);

  return (
    <article aria-label={report.title} className="min-w-0 space-y-6">
      <ReportHeader report={report} embedded={embedded}>
        <ExportMenu id={report.id} blocks={blocks} onPrint={print} isPublic />
      </ReportHeader>
      <BlockList reportId={report.id} blocks={blocks} heading={report.title} printing={printing} preloads />
    </article>
  );
}
