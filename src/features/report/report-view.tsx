"use client";

import { FileQuestion } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { parseAsBoolean, useQueryState } from "nuqs";
import { type ReactNode, useEffect } from "react";
import { trpc } from "@/features/api/trpc";
import { ReportItems } from "@/features/attention/report-items";
import { BlockList } from "@/features/blocks/block-list";
import { IMMUTABLE } from "@/features/blocks/paging/use-pages";
import { useAnnotations } from "@/features/changes/annotations";
import { ChangesPanel } from "@/features/changes/changes-panel";
import { useSeries } from "@/features/changes/use-series";
import { ReportNotes } from "@/features/replies/notes";
import { QuestionCard } from "@/features/replies/question-card";
import { Button } from "@/ui/button";
import { EmptyState, FailedState, LoadingState, PendingState, Skeleton } from "@/ui/states";
import type { LoadedReport } from "./load-report";
import { RawJson } from "./raw-json";
import { ReportActions } from "./report-actions";
import { ReportHeader } from "./report-header";
import { useHasStayed, usePrint } from "./use-print";

interface ReportViewProps {
  id: string;
  /** From `loadReport`, when the server rendered the page. */
  initial?: LoadedReport;
  /** Set beside a list, where the page has a heading of its own. */
  embedded?: boolean;
  /** More buttons after the report's own, such as one that closes it. */
  actions?: ReactNode;
  /** Called once the server has noted that the reader opened it. */
  onRead?: () => void;
  /** Called once the reader has deleted the report. */
  onDeleted?: () => void;
  /** Where another report of its series opens, if not on a page of its own. */
  hrefOf?: (id: string) => string;
}

export function ReportView(props: ReportViewProps): ReactNode {
  // Nothing that was opened or scrolled in one report carries over to the next.
  return <Report key={props.id} {...props} />;
}

function Report({ id, initial, embedded, actions, onRead, onDeleted, hrefOf }: ReportViewProps): ReactNode {
  const summary = trpc.reports.summary.useQuery({ id }, { initialData: initial?.summary });
  const view = trpc.views.get.useQuery({ id }, { ...IMMUTABLE, initialData: initial?.view });
  const [raw, setRaw] = useQueryState(
    "raw",
    parseAsBoolean.withDefault(false).withOptions({ history: "push" }),
  );
  const { printing, print } = usePrint();
  const hasStayed = useHasStayed();
  const series = useSeries(id, summary.data, initial?.place, onRead);
  const annotations = useAnnotations(series);

  const isGone = summary.error?.data?.code === "NOT_FOUND";
  // The server wrote the report's title in the tab, and takes it out when asked for the page again.
  const router = useRouter();
  const isTitleStale = isGone && !embedded && initial !== undefined;
  useEffect(() => {
    if (isTitleStale) router.refresh();
  }, [isTitleStale, router]);

  if (isGone || !summary.data) {
    return (
      <div className="relative">
        <div className="absolute top-0 right-0 flex">{actions}</div>
        {isGone ? (
          <Missing embedded={embedded} />
        ) : summary.error ? (
          <FailedState error={summary.error} onRetry={summary.refetch} />
        ) : (
          <Loading />
        )}
      </div>
    );
  }

  function body(): ReactNode {
    if (raw) return <RawJson id={id} />;
    if (!view.data) return <PendingState query={view} rowClassName="h-20" />;
    return (
      <BlockList
        reportId={id}
        blocks={view.data.blocks}
        heading={summary.data?.title}
        printing={printing}
        preloads={!embedded || hasStayed}
        annotations={printing ? undefined : annotations}
      />
    );
  }

  return (
    <article aria-label={summary.data.title} className="min-w-0 space-y-6">
      <ReportHeader report={summary.data} embedded={embedded}>
        <ReportActions
          report={summary.data}
          blocks={view.data?.blocks ?? []}
          raw={raw}
          onRaw={setRaw}
          onPrint={print}
          onDeleted={onDeleted}
        />
        {actions}
      </ReportHeader>
      {/* A PDF gets sent on, so paper has the report alone, as a public link does. */}
      <div className="space-y-6 empty:hidden print:hidden">
        {summary.data.question && <QuestionCard report={summary.data} question={summary.data.question} />}
        <ReportItems report={summary.data} initial={initial?.items} />
        <ChangesPanel report={summary.data} series={series} hrefOf={hrefOf} />
      </div>
      {body()}
      <ReportNotes report={summary.data} />
    </article>
  );
}

/** The button that deleted the report has gone with it. */
function takeLostFocus(link: HTMLElement | null): void {
  if (document.activeElement === document.body) link?.focus();
}

function Missing({ embedded }: Pick<ReportViewProps, "embedded">): ReactNode {
  const wayOut = (
    <Button asChild>
      <Link href="/reports" ref={takeLostFocus}>
        See your reports
      </Link>
    </Button>
  );
  return (
    <EmptyState icon={FileQuestion} title="This report is not here" action={!embedded && wayOut}>
      It was deleted, or its agent is not shared with you.
    </EmptyState>
  );
}

function Loading(): ReactNode {
  return (
    <>
      <Skeleton className="mt-1.5 h-5 w-1/3" />
      <Skeleton className="mt-3 h-7 w-2/3" />
      <Skeleton className="mt-2 mb-11 h-5 w-1/2" />
      <LoadingState rowClassName="h-20" />
    </>
  );
}
