import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { type Series, seriesName } from "@/features/trends/series-name";
import { Dialog } from "@/ui/dialog";
import { PendingState } from "@/ui/states";
import { ScheduleEditor } from "./schedule-editor";
import { Thresholds } from "./thresholds";

interface ExpectationsDialogProps {
  series: Pick<Series, "id" | "agent_name" | "report_type" | "subject">;
  onClose: () => void;
}

/** When a series should report, and where its numbers should stay. */
export function ExpectationsDialog({ series, onClose }: ExpectationsDialogProps): ReactNode {
  const { id } = series;
  const query = trpc.attention.expectations.useQuery({ id }, { gcTime: 0 });
  const { data } = query;
  return (
    <Dialog wide open title="Schedule and thresholds" description={seriesName(series)} onOpenChange={onClose}>
      {data && (
        <div className="space-y-4">
          <ScheduleEditor seriesId={id} expectations={data} />
          <Thresholds seriesId={id} />
        </div>
      )}
      {!data && <PendingState query={query} rows={2} rowClassName="h-28" />}
    </Dialog>
  );
}
