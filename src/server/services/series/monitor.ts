import type { Rule } from "@/core/attention/rule";
import type { SeriesState } from "@/core/series/state";
import type { Schedule } from "@/core/series/schedule";
import { SeriesMonitor } from "@/core/series/monitor";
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
      rules: row.rules === null ? [] : (JSON.parse(row.rules) as Rule[]),
      state: JSON.parse(row.memory) as SeriesState,
    },
    randomId,
  );
}

/** The columns that follow from what it has learned. */
export function stateColumns({
  series,
  wakeAt,
}: SeriesMonitor): Pick<Series, "memory" | "due_at" | "expected_at"> {
  const { state } = series;
  return {
    memory: JSON.stringify(state),
    due_at: wakeAt === null ? null : new Date(wakeAt),
    expected_at: wakeAt === null || !state.due ? null : new Date(state.due.expected),
  };
}
