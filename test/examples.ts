import { readFileSync } from "node:fs";
import type { ReportArguments } from "@/core/report/schemas";

const read = (type: string): ReportArguments =>
  JSON.parse(readFileSync(new URL(`fixtures/examples/${type}.json`, import.meta.url), "utf8"));

export const examples = {
  leads: read("prospector.weekly_leads"),
  competitors: read("recon.competitor_changes"),
  health: read("ops.fleet_health"),
  coherence: read("kb-agent.coherence"),
  brief: read("chief-of-staff.daily_brief"),
  crawl: read("custom.crawl_state"),
};

/** A small valid report, with whatever the test cares about changed. */
export const aReport = (changes: Partial<ReportArguments> = {}): ReportArguments => ({
  report_type: "team.notes",
  title: "A report",
  payload: { errors: 3 },
  ...changes,
});
