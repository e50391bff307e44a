import { COMMON_WORD } from "./reports";
import { RARE_WORD, type Store } from "./scale-store";

export interface Read {
  /** Under /api. */
  path: string;
  readers: (keyof Store["keys"])[];
  /** A report is filed in the long series just before, so that no cache of the series answers. */
  afterFiling?: boolean;
}

/** The reads whose answers come from reports, or from anything that grows with them. */
export function readsOf({ halfway, longSeries, report }: Store): Record<string, Read> {
  const byAll = (path: string): Read => ({ path, readers: ["admin", "sees 3", "sees half"] });
  const byAdmin = (path: string): Read => ({ path, readers: ["admin"] });
  const byAgent = (path: string): Read => ({ path, readers: ["agent"] });
  const ofSeries = (path: string): Read => ({
    ...byAdmin(`/series/${longSeries}${path}`),
    afterFiling: true,
  });
  const ofReport = (path: string): Read => byAdmin(`/reports/${report}${path}`);
  const overTrpc = (name: string, input: object): Read =>
    byAdmin(`/trpc/${name}?input=${encodeURIComponent(JSON.stringify(input))}`);

  return {
    Reports: byAll("/reports"),
    "Reports, halfway down": byAll(`/reports?cursor=${halfway.cursor}`),
    "Reports, oldest first": byAll("/reports?after=0"),
    "Reports by agent": byAll("/agents/agent-1/reports"),
    "Reports by type": byAll("/reports?report_type=ops.health"),
    "Reports by a rare type": byAll("/reports?report_type=rare.sighting"),
    "Reports by namespace": byAll("/reports?report_type=fleet.*"),
    "Reports by a rare namespace": byAll("/reports?report_type=rare.*"),
    "Reports by a rare status": byAll("/reports?status=error"),
    "Reports by a rare subject": byAll("/reports?subject=site%201"),
    "Reports by time": byAll(`/reports?until=${halfway.time}`),
    "Reports, unread": byAll("/reports?unread=true"),
    "Reports, pinned": byAll("/reports?pinned=true"),
    "Report types": byAll("/report-types"),
    Feed: byAll("/feed"),
    "Search, a rare word": byAll(`/reports?search=${RARE_WORD}`),
    "Search, a word in every report": byAll(`/reports?search=${COMMON_WORD}`),
    "Search, a common word in a rare type": byAll("/reports?search=service&report_type=rare.sighting"),

    Overview: byAll("/overview"),
    "Catch-up, unread": byAll("/catch-up"),
    "Catch-up since halfway": byAll(`/catch-up?since=${halfway.time}`),
    "Catch-up of the whole store": byAll("/catch-up?hours=10000"),
    Agents: byAll("/agents"),
    "An agent": byAll("/agents/agent-1"),
    Series: byAll("/series"),
    "Series types": byAll("/series-types"),

    "Attention, open": byAll("/attention"),
    "Attention, closed": byAll("/attention?state=closed"),
    "Attention, questions": byAll("/attention?kind=question&state=closed"),
    Replies: byAgent("/replies"),
    "Replies, only new": byAgent("/replies?only_new=true"),
    "Notes on a report": ofReport("/notes?limit=20"),
    "Notes on a row": byAdmin(`/series/${longSeries}/notes?row=host-1&limit=20`),
    "Noted rows": overTrpc("notes.notedRows", { id: report }),
    "Public links": byAdmin("/links"),
    "Audit log": byAdmin("/audit"),
    Storage: byAdmin("/storage"),
    "Retention preview, with nothing to delete": byAdmin("/retention/preview?days=30"),
    Metrics: byAdmin("/metrics"),

    "A report": ofReport(""),
    "A report's summary": ofReport("/summary"),
    "A report's view": ofReport("/view"),
    "A report's changes": ofReport("/changes"),
    "A report's place": ofReport("/place"),
    "A report's export": ofReport("/export?format=csv"),

    "Long series: its reports": ofSeries("/reports"),
    "Long series: trend": ofSeries("/trend"),
    "Long series: trend by day": ofSeries("/trend?by=day&reduce=sum&timezone=Asia/Kolkata"),
    "Long series: a row's history": ofSeries("/row?row=host-1"),
    "Long series: a row's trend": ofSeries("/trend?row=host-1"),
    "Long series: a row's mentions": ofSeries("/row/mentions?row=host-1"),
    "Long series: all rows": ofSeries("/rows"),
    "Long series: settings": ofSeries("/settings"),
    "Long series: limits": ofSeries("/expectations"),
    "Long series: total": {
      ...byAdmin("/totals?metric=cost_usd&report_type=fleet.health"),
      afterFiling: true,
    },
    "Total of a quarter of all series": byAdmin("/totals?metric=cost_usd&report_type=ops.health"),
    "My numbers": { ...byAdmin("/me/numbers"), afterFiling: true },
    "A wall": { path: "/wall", readers: ["wall"] },
  };
}
