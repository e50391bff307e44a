"use client";

import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { Card } from "@/ui/card";
import { type Adjustment, ItemDialog } from "./item-dialog";
import { ItemRow } from "./item-row";
import type { ItemPage } from "./kinds";

interface ReportItemsProps {
  report: { id: string; agent_name: string; question: { report_id: string } | null };
  initial?: ItemPage;
}

/** The open items that a report has a part in, with their actions. */
export function ReportItems({ report, initial }: ReportItemsProps): ReactNode {
  const { data, refetch } = trpc.attention.list.useQuery({ report_id: report.id }, { initialData: initial });
  useLiveRefresh(["attention_changed"], refetch, (notice) => notice.agent_name === report.agent_name);
  const [adjusting, setAdjusting] = useState<Adjustment | null>(null);
  // The report's own question has a card to itself.
  const items =
    data?.items.filter(
      ({ kind, report_id }) => kind !== "question" || report_id !== report.question?.report_id,
    ) ?? [];

  return (
    <>
      {items.length > 0 && (
        <Card>
          <ul aria-label="Open items" className="divide-y">
            {items.map((item) => (
              <ItemRow
                key={item.id}
                item={item}
                isSnoozed={false}
                onReport={report.id}
                onAdjust={setAdjusting}
              />
            ))}
          </ul>
        </Card>
      )}
      {adjusting && <ItemDialog {...adjusting} onClose={() => setAdjusting(null)} />}
    </>
  );
}
