"use client";

import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { PageHeader } from "@/ui/headings";
import { Notice } from "@/ui/notice";
import { PendingState } from "@/ui/states";
import { LinkList, type LinkPage } from "./link-list";
import { NewLink } from "./new-link";
import { PublicReport } from "./public-report";

interface ShareReportProps {
  id: string;
  initial?: { summary: Outputs["reports"]["summary"]; preview: Outputs["links"]["report"]; links: LinkPage };
}

/** Makes and lists a report's links, above just what they show. */
export function ShareReport({ id, initial }: ShareReportProps): ReactNode {
  const summary = trpc.reports.summary.useQuery({ id }, { initialData: initial?.summary });
  // Asked for on each visit, because its series' settings may have changed.
  const preview = trpc.links.report.useQuery({ id }, { initialData: initial?.preview, gcTime: 0 });

  function controls(): ReactNode {
    if (!summary.data) return null;
    if (!summary.data.can_manage)
      return <Notice>Only the owner of {summary.data.agent_name} or an admin can make a link.</Notice>;
    if (initial?.links.allowed === false)
      return <Notice>An admin has turned links off. You can still print or export what is below.</Notice>;
    return <NewLink reportId={id} />;
  }

  return (
    <>
      <div className="space-y-5 print:hidden">
        <PageHeader
          title="Share by link"
          description="Whoever has the link sees this one report, and needs no account."
          actions={
            <Button asChild>
              <Link href={`/reports/${id}`}>
                <ArrowLeft />
                Back to the report
              </Link>
            </Button>
          }
        />
        {controls()}
        <LinkList reportId={id} initial={initial?.links} />
      </div>
      <Card className="print:border-0">
        <p className="rounded-t-lg border-b bg-canvas px-4 py-2 text-sm text-muted sm:px-6 print:hidden">
          <span className="font-medium text-ink">What they will see.</span> They can also open each row, and
          export all that the agent sent.
        </p>
        <div className="p-4 sm:p-6 print:p-0">
          {preview.data ? (
            <PublicReport {...preview.data} embedded />
          ) : (
            <PendingState query={preview} rowClassName="h-20" />
          )}
        </div>
      </Card>
    </>
  );
}
