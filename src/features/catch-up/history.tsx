import clsx from "clsx";
import { BellOff, ChevronRight, CircleX, FileText, GitCompareArrows, TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { findingOf } from "@/core/attention/sentences";
import type { CatchUp, CatchUpEntry } from "@/core/catch-up/catch-up";
import { closedBeyond, type Incident, outcomeOf, sectionsOf, tallyOf } from "@/core/catch-up/sections";
import { formatNumber } from "@/core/values/format";
import { itemHref, KindIcon, sourceOf } from "@/features/attention/kinds";
import { STATUS_LABELS } from "@/features/report/status-badge";
import { typeName } from "@/features/trends/series-name";
import { TONES } from "@/ui/badge";
import { Group } from "./group";
import { Row } from "./row";

/** Absent for a chosen span, which shows read and unread alike. */
type OnRead = ((seriesId: string) => void) | undefined;

const ROUTINE_NAMED = 4;

/** What closed, what moved and the routine. */
export function History({ catchUp, onRead }: { catchUp: CatchUp; onRead: OnRead }): ReactNode {
  const { incidents, moved, routine } = sectionsOf(catchUp);
  // A lone report that needs a person has its row above, and a second would only repeat it.
  const above = new Set(catchUp.open.map(({ report_id }) => report_id));
  const news = moved.filter(({ previous_id, report_id }) => previous_id !== null || !above.has(report_id));
  const unlisted = closedBeyond(catchUp, incidents);
  return (
    <>
      <Group
        title="Came and went"
        aside={
          unlisted > 0 && (
            <Link href="/attention?state=closed" prefetch={false} className="rounded-xs hover:text-ink">
              {formatNumber(unlisted)} more closed
            </Link>
          )
        }
        first={2}
        rows={incidents.map((incident) => (
          <IncidentRow key={incident.item.id} incident={incident} onRead={onRead} />
        ))}
      />
      <Group
        title="What moved"
        first={5}
        rows={news.map((entry) => (
          <EntryRow key={entry.id} entry={entry} isAbove={above.has(entry.report_id)} onRead={onRead} />
        ))}
      />
      {routine.length > 0 && <Routine entries={routine} onRead={onRead} />}
    </>
  );
}

function IncidentRow({ incident, onRead }: { incident: Incident; onRead: OnRead }): ReactNode {
  const { item } = incident;
  return (
    <Row
      icon={<KindIcon item={item} />}
      href={itemHref(item)}
      finding={findingOf(item)}
      detail={outcomeOf(incident)}
      seriesId={item.series_id}
      source={sourceOf(item)}
      at={item.opened_at}
      onRead={onRead}
    />
  );
}

interface EntryRowProps {
  entry: CatchUpEntry;
  /** Its report has a row under "Needs you". */
  isAbove?: boolean;
  onRead: OnRead;
}

function EntryRow({ entry, isAbove, onRead }: EntryRowProps): ReactNode {
  const { title, subject, summary, report_count, report_id, previous_id } = entry;
  // A flagged report's title is its finding, unless the row above has said that.
  const leadsWithChange = previous_id !== null && !entry.routine && (entry.status === "ok" || isAbove);
  const source = [
    entry.agent_name,
    !leadsWithChange && subject && !title.includes(subject) && subject,
    leadsWithChange ? title : typeName(entry.report_type),
    report_count > 1 && tallyOf(entry),
  ];
  return (
    <Row
      icon={<EntryIcon entry={entry} />}
      href={`/reports/${report_id}${previous_id ? `?against=${previous_id}` : ""}`}
      finding={leadsWithChange ? [subject, summary].filter(Boolean).join(": ") : title}
      detail={leadsWithChange ? undefined : summary}
      seriesId={entry.id}
      source={source.filter(Boolean).join(" · ")}
      at={entry.created_at}
      onRead={onRead}
    />
  );
}

function EntryIcon({ entry: { status, muted, previous_id } }: { entry: CatchUpEntry }): ReactNode {
  const looks = {
    ok: { Icon: previous_id ? GitCompareArrows : FileText, tone: TONES.neutral },
    warning: { Icon: TriangleAlert, tone: TONES.warning },
    error: { Icon: CircleX, tone: TONES.danger },
  };
  const { Icon, tone } = muted ? { Icon: BellOff, tone: TONES.neutral } : looks[status];
  return (
    <span
      role="img"
      aria-label={muted ? "Muted" : STATUS_LABELS[status]}
      className={clsx("grid size-7 shrink-0 place-content-center rounded-md", tone)}
    >
      <Icon />
    </span>
  );
}

/** Folded, it has one tally an agent: "uptime: 1,440 reports, all OK". */
function Routine({ entries, onRead }: { entries: CatchUpEntry[]; onRead: OnRead }): ReactNode {
  const agents = new Map<string, Pick<CatchUpEntry, "report_count" | "flagged_count">>();
  for (const { agent_name, report_count, flagged_count } of entries.filter(({ muted }) => !muted)) {
    const sum = agents.get(agent_name) ?? { report_count: 0, flagged_count: 0 };
    agents.set(agent_name, {
      report_count: sum.report_count + report_count,
      flagged_count: sum.flagged_count + flagged_count,
    });
  }
  const mutedCount = entries.filter(({ muted }) => muted).length;
  const tallies = [
    ...[...agents]
      .sort(([, a], [, b]) => b.report_count - a.report_count)
      .slice(0, ROUTINE_NAMED)
      .map(([name, sum]) => `${name}: ${tallyOf(sum)}`),
    agents.size > ROUTINE_NAMED && `${formatNumber(agents.size - ROUTINE_NAMED)} more`,
    mutedCount > 0 && `${formatNumber(mutedCount)} muted`,
  ];

  return (
    <details className="group border-t open:pb-1.5">
      <summary className="flex min-h-10 cursor-pointer list-none items-center gap-2 px-3 py-1.5 text-xs text-muted -outline-offset-2 hover:bg-canvas sm:px-4">
        <span className="font-medium">Routine</span>
        <span className="line-clamp-2 flex-1 wrap-anywhere">{tallies.filter(Boolean).join(" · ")}</span>
        <ChevronRight className="shrink-0 transition-transform group-open:rotate-90" />
      </summary>
      <ul aria-label="Routine">
        {entries.map((entry) => (
          <EntryRow key={entry.id} entry={entry} onRead={onRead} />
        ))}
      </ul>
    </details>
  );
}
