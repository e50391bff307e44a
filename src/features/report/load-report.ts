import { cache } from "react";
import { serverApi } from "@/features/api/server";
import type { Outputs } from "@/features/api/trpc";

export interface LoadedReport {
  summary: Outputs["reports"]["summary"];
  view: Outputs["views"]["get"];
  place: Outputs["changes"]["place"];
  items: Outputs["attention"]["list"];
}

/**
 * A report's first screen, for the HTML. Unlike `prefetch`, it gives nothing on any failure, so that one report cannot
 * take down the feed around it. The browser then asks, and shows why.
 */
export const loadReport = cache(async (id: string): Promise<LoadedReport | undefined> => {
  const api = await serverApi();
  try {
    const [summary, view, place, items] = await Promise.all([
      api.reports.summary({ id }),
      api.views.get({ id }),
      api.changes.place({ id }),
      api.attention.list({ report_id: id }),
    ]);
    return { summary, view, place, items };
  } catch {
    return undefined;
  }
});
