import type { Metadata } from "next";
import type { ReactNode } from "react";
import { VisitedReport } from "@/features/links/visited-report";
import { VisitorProvider } from "@/features/links/visitor-provider";

export const metadata: Metadata = { title: "Shared report" };

export default function SharedReportPage(): ReactNode {
  return (
    <VisitorProvider>
      <VisitedReport />
    </VisitorProvider>
  );
}
