import type { ReportArguments } from "@/core/report/schemas";

/** What a feature is used on. */
export interface Subject {
  series: string;
  type: string;
  /** The series' latest, filed a moment ago. */
  report: string;
  nextReport(): ReportArguments;
}

export interface Feature {
  route: `${"GET" | "POST"} /${string}`;
  procedure: string;
  input(subject: Subject): Record<string, unknown>;
  tool?(subject: Subject): [name: string, input: object];
  /** Otherwise the series' agent calls. */
  byPerson?: boolean;
  /** What the latest report must have. */
  filedWith?: Partial<ReportArguments>;
}

const row = "host 7";

export const FEATURES: Record<string, Feature> = {
  Filing: {
    route: "POST /reports",
    procedure: "reports.create",
    input: ({ nextReport }) => nextReport(),
    tool: ({ nextReport }) => ["report", nextReport()],
  },
  "What changed": {
    route: "GET /reports/{id}/changes",
    procedure: "changes.get",
    input: ({ report }) => ({ id: report }),
    tool: ({ report }) => ["get_report", { report_id: report }],
  },
  "Rows, filtered": {
    route: "GET /reports/{id}/rows",
    procedure: "views.rows",
    input: ({ report }) => ({ id: report, block: "hosts", search: "degraded" }),
    tool: ({ report }) => ["get_report", { report_id: report, block: "hosts", search: "degraded" }],
  },
  Search: {
    route: "GET /reports",
    procedure: "reports.list",
    input: () => ({ search: "zone" }),
    tool: () => ["list_reports", { search: "zone" }],
  },
  "Catch-up": {
    route: "GET /catch-up",
    procedure: "catchUp.get",
    input: () => ({ hours: 24 }),
    tool: () => ["catch_up", {}],
  },
  "Trend by week": {
    route: "GET /series/{id}/trend",
    procedure: "series.trend",
    input: ({ series }) => ({ id: series, by: "week" }),
    tool: ({ type }) => ["get_trend", { report_type: type, by: "week" }],
  },
  "A row's trend": {
    route: "GET /series/{id}/trend",
    procedure: "series.trend",
    input: ({ series }) => ({ id: series, row }),
    tool: ({ type }) => ["get_trend", { report_type: type, row }],
  },
  "A row's history": {
    route: "GET /series/{id}/row",
    procedure: "rows.history",
    input: ({ series }) => ({ id: series, row }),
  },
  "All rows": {
    route: "GET /series/{id}/rows",
    procedure: "rows.list",
    input: ({ series }) => ({ id: series }),
  },
  "A total": {
    route: "GET /totals",
    procedure: "series.totals",
    input: ({ type }) => ({ report_type: type, metric: "spend_usd" }),
  },
  "Adding to My numbers": {
    route: "POST /me/numbers",
    procedure: "myNumbers.add",
    input: ({ series }) => ({ series_id: series, block: "hosts", metric: "cost" }),
    byPerson: true,
  },
  "Series settings": {
    route: "GET /series/{id}/settings",
    procedure: "seriesSettings.get",
    input: ({ series }) => ({ id: series }),
    byPerson: true,
  },
  "Answering a question": {
    route: "POST /reports/{id}/answer",
    procedure: "questions.answer",
    input: ({ report }) => ({ id: report, text: "Yes" }),
    byPerson: true,
    filedWith: { question: "Replace the degraded hosts?" },
  },
  "A note on a row": {
    route: "POST /reports/{id}/notes",
    procedure: "notes.create",
    input: ({ report }) => ({ id: report, row, text: "Being replaced." }),
    byPerson: true,
  },
  Replies: {
    route: "GET /replies",
    procedure: "replies.list",
    input: () => ({}),
    tool: () => ["get_replies", {}],
  },
  "A public link": {
    route: "POST /reports/{id}/links",
    procedure: "links.create",
    input: ({ report }) => ({ id: report }),
    byPerson: true,
  },
};
