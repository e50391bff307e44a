import { SeriesMonitor } from "@/core/series/monitor";
import type { Schedule } from "@/core/series/schedule";
import { readSettings } from "@/core/settings/settings";
import { readRules, readState } from "@/core/upgrade/first-release";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";

/** The state machine of a stored series. */
export function monitorOf(row: Series): SeriesMonitor {
  return new SeriesMonitor(
    {
      id: row.id,
      agent_name: row.agent_name,
      report_type: row.report_type,
      subject: row.subject || null,
      archived: row.archived,
      schedule: row.schedule === null ? {} : (JSON.parse(row.schedule) as Schedule),
      rules: row.rules === null ? [] : readRules(row.rules),
      settings: readSettings(row.settings),
      state: readState(row.memory),
    },
    randomId,
  );
}

/** The columns that follow from what it has learned. */
export function stateColumns({
  series,
  wakeAt,
  clockAt,
}: SeriesMonitor): Pick<Series, "memory" | "rules" | "due_at" | "expected_at" | "clock_at"> {
  const { state, rules } = series;
  return {
    memory: JSON.stringify(state),
    rules: rules.length > 0 ? JSON.stringify(rules) : null,
    clock_at: new Date(clockAt),
    due_at: wakeAt === null ? null : new Date(wakeAt),
    expected_at: wakeAt === null || !state.due ? null : new Date(state.due.expected),
  };
}
