import { useQueryState } from "nuqs";
import { useEffect, useRef } from "react";
import type { ReportHead } from "@/core/report/schemas";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLiveSeries } from "@/features/trends/use-live-series";

export type SeriesPosition = Outputs["changes"]["place"];
export type Changes = Outputs["changes"]["get"];

/** A report among the others of its series. */
export interface InSeries {
  reportId: string;
  place: SeriesPosition | undefined;
  changes: Changes | undefined;
  error: { message: string } | null;
  /** Compares with that report; given null, with the one before again. */
  compareWith: (id: string | null) => void;
  retry: () => void;
}

/** Whether the series has more than this report: other reports, or the numbers of expired ones. */
export function hasHistory({ previous, next, sparks }: SeriesPosition): boolean {
  return Boolean(previous ?? next) || sparks.some(({ values }) => values.length > 1);
}

export function useSeries(
  id: string,
  report: ReportHead | undefined,
  initialPlace?: SeriesPosition,
  onRead?: () => void,
): InSeries {
  const [against, setAgainst] = useQueryState("against", { history: "push" });
  const place = trpc.changes.place.useQuery({ id }, { initialData: initialPlace });
  const changes = trpc.changes.get.useQuery({ id, against: against ?? undefined });

  const utils = trpc.useUtils();
  useLiveSeries(report ?? {}, () =>
    Promise.all([place.refetch(), utils.series.trend.invalidate(), utils.series.reports.invalidate()]),
  );
  const { mutate: visit } = trpc.changes.visit.useMutation({
    onSuccess() {
      onRead?.();
      return Promise.all([utils.series.overview.invalidate(), utils.series.list.invalidate()]);
    },
  });

  // A comparison can be costly, and goes out of date only when a report comes or goes just before this one.
  // The id is null when no report is before it, and undefined until that is known.
  const previousId = place.data && (place.data.previous?.id ?? null);
  const comparedFor = useRef(previousId);
  const { refetch } = changes;
  useEffect(() => {
    if (comparedFor.current !== undefined && comparedFor.current !== previousId) void refetch();
    comparedFor.current = previousId;
  }, [previousId, refetch]);

  const isShown = place.data !== undefined;
  useEffect(() => {
    if (isShown) visit({ id });
  }, [id, isShown, visit]);

  return {
    reportId: id,
    place: place.data,
    changes: changes.error ? undefined : changes.data,
    error: changes.error,
    compareWith: (other) => void setAgainst(other),
    retry: () => void (against ? setAgainst(null) : changes.refetch()),
  };
}
