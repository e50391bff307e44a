import type { SearchParams } from "nuqs/server";
import { prefetch } from "@/features/api/server";
import { type LoadedReport, loadReport } from "@/features/report/load-report";
import { feedQuery, listInput, readFilters } from "./filters";
import type { ReportPage } from "./store";

export interface LoadedFeed {
  /** The filters that `page` answers. Going back to a page brings its old HTML to a newer URL. */
  query: string;
  page?: ReportPage;
  open?: LoadedReport;
}

/** A feed's first screen, for the HTML. */
export async function loadFeed(params: SearchParams, agent?: string): Promise<LoadedFeed> {
  const filters = { ...readFilters(params), ...(agent && { agent_name: agent }) };
  const [page, open] = await Promise.all([
    prefetch((api) => api.reports.list(listInput(filters))),
    typeof params.report === "string" ? loadReport(params.report) : undefined,
  ]);
  return { query: feedQuery(filters), page, open };
}
