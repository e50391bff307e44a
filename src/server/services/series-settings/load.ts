import type { Summary } from "@/core/report/schemas";
import { applyToPreview } from "@/core/settings/apply";
import { readSettings, type Settings } from "@/core/settings/settings";
import { sql } from "@/server/platform/db/sql";
import type { Platform } from "@/server/platform/platform";

/** The settings of these reports' series, by report id. A series that has none is left out. */
async function settingsByReport({ db }: Platform, ids: string[]): Promise<Map<string, Settings>> {
  if (ids.length === 0) return new Map();
  const rows = await db.sql.all<{
    id: string;
    settings: string;
  }>(sql`SELECT r.id, s.settings FROM agent_reports r
    JOIN series_points p ON p.report_seq = r.seq JOIN series s ON s.id = p.series_id
    WHERE ${db.sql.isIn(sql`r.id`, ids)} AND s.settings IS NOT NULL`);
  return new Map(rows.map(({ id, settings }) => [id, readSettings(settings)]));
}

export async function settingsOfReport(platform: Platform, id: string): Promise<Settings> {
  return (await settingsByReport(platform, [id])).get(id) ?? [];
}

/** The reports, each with its preview under its series' settings. */
export async function withSettings<Report extends Summary>(
  platform: Platform,
  reports: Report[],
): Promise<Report[]> {
  const settings = await settingsByReport(
    platform,
    reports.map(({ id }) => id),
  );
  return reports.map((report) => ({
    ...report,
    preview: applyToPreview(settings.get(report.id) ?? [], report.preview),
  }));
}
