import type { CatchUp, CatchUpEntry } from "@/core/catch-up/catch-up";
import {
  closedBeyond,
  type Incident,
  outcomeOf,
  sectionsOf,
  seriesName,
  tallyOf,
} from "@/core/catch-up/sections";
import { formatNumber } from "@/core/values/format";
import { clip } from "@/core/values/text";
import { closingHeadline, itemHeadline } from "./from-item";
import { type Headline, type ListItem, type Message, paragraph, type Part } from "./message";
import { describeMoment } from "./times";

const MOST = { open: 20, incidents: 10, moved: 30, routine: 20 };

/** The digest: the overview's sections, in its order. What the person has muted is left out. */
export function catchUpMessage(
  catchUp: CatchUp,
  { publicUrl, timezone }: { publicUrl: string; timezone: string },
): Message {
  const { open, incidents, moved, routine: folded } = sectionsOf(catchUp);
  const routine = folded.filter(({ muted }) => !muted);
  const headlines = (items: Headline[]): Listing => ({ kind: "headlines", items: items.map(shortened) });
  const closed = incidents.length + closedBeyond(catchUp, incidents);
  const unlisted = catchUp.series_count - catchUp.series.length;

  const parts = [
    ...section(
      "Needs you",
      catchUp.open_count,
      headlines(open.slice(0, MOST.open).map((item) => itemHeadline(item, publicUrl))),
    ),
    ...section(
      "Came and went",
      closed,
      headlines(
        incidents.slice(0, MOST.incidents).map((incident) => incidentHeadline(incident, publicUrl, timezone)),
      ),
    ),
    ...section("What moved", moved.length, headlines(moved.slice(0, MOST.moved).map(entryHeadline))),
    ...section("Routine", routine.length, {
      kind: "list",
      items: routine.slice(0, MOST.routine).map(routineItem),
    }),
    ...(unlisted > 0 ? [paragraph(`${formatNumber(unlisted)} more series reported.`, "quiet")] : []),
  ];
  const title = titleOf(catchUp.open_count, closed, moved.length);
  return {
    tone: "plain",
    label: "Your digest",
    title,
    subject: `Debrief: ${title}`,
    about: `since ${describeMoment(catchUp.since, timezone)}`,
    link: { label: "Open Debrief", url: `${publicUrl}/` },
    parts,
  };
}

type Listing = Extract<Part, { kind: "headlines" | "list" }>;

function section(heading: string, total: number, listing: Listing): Part[] {
  if (listing.items.length === 0) return [];
  const more = total - listing.items.length;
  const rest = more > 0 ? [paragraph(`…and ${formatNumber(more)} more`, "quiet")] : [];
  return [{ kind: "heading", text: heading }, listing, ...rest];
}

/** "2 things need you, 1 came and went, 5 series moved" */
function titleOf(open: number, closed: number, moved: number): string {
  const needs = open === 1 ? "1 thing needs you" : `${formatNumber(open)} things need you`;
  return [
    open === 0 ? "Nothing needs you" : needs,
    closed > 0 && `${formatNumber(closed)} came and went`,
    moved > 0 && `${formatNumber(moved)} series moved`,
  ]
    .filter(Boolean)
    .join(", ");
}

function shortened({ label, title, about, ...headline }: Headline): Headline {
  return {
    ...headline,
    label: label && clip(label, 120),
    title: clip(title, 300),
    about: about && clip(about, 200),
  };
}

function incidentHeadline(incident: Incident, publicUrl: string, timezone: string): Headline {
  const { item } = incident;
  const link = {
    label: "Open",
    url: publicUrl + (item.report_id ? `/reports/${item.report_id}` : "/attention"),
  };
  const closing = closingHeadline(item);
  if (item.kind === "question") return { ...closing, link };
  const began = incident.times === 1 && `began ${describeMoment(item.opened_at, timezone)}`;
  const about = [began, closing.about].filter(Boolean).join(" · ");
  return { ...closing, label: outcomeOf(incident), about, link };
}

function entryHeadline(entry: CatchUpEntry): Headline {
  return {
    tone: entry.status === "ok" ? "report" : entry.status,
    label: entry.title,
    title: entry.summary,
    about: [seriesName(entry), entry.report_count > 1 && tallyOf(entry)].filter(Boolean).join(" · "),
    link: { label: "Open", url: entry.url },
  };
}

function routineItem(entry: CatchUpEntry): ListItem {
  return {
    marker: "•",
    depth: 0,
    spans: [{ text: `${seriesName(entry)}: ${tallyOf(entry)}`, style: "quiet" }],
  };
}
