import { cookies } from "next/headers";
import type { SearchParams } from "nuqs/server";
import type { FeedPage } from "@/core/feed/entry";
import { prefetch } from "@/features/api/server";
import { type LoadedReport, loadReport } from "@/features/report/load-report";
import { feedQuery, listInput, readFilters, ZONE_COOKIE } from "./filters";

export interface LoadedFeed {
  /** The filters that `page` answers. Going back to a page brings its old HTML to a newer URL. */
  query: string;
  page?: FeedPage;
  open?: LoadedReport;
}

/** A feed's first screen, for the HTML. */
export async function loadFeed(params: SearchParams, agent?: string): Promise<LoadedFeed> {
  const filters = { ...readFilters(params), ...(agent && { agent_name: agent }) };
  const timezone = (await cookies()).get(ZONE_COOKIE)?.value;
  const [page, open] = await Promise.all([
    prefetch((api) => api.feed.list({ ...listInput(filters), timezone })),
    typeof params.report === "string" ? loadReport(params.report) : undefined,
  ]);
  return { query: feedQuery(filters), page, open };
}
