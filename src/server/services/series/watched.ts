import type { Rule } from "@/core/attention/rule";
import type { Memory } from "@/core/series/memory";
import type { Schedule } from "@/core/series/schedule";
import { Watch } from "@/core/series/watch";
import type { Series } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";

/** The state machine of a stored series. */
export function watchOf(row: Series): Watch {
  return new Watch(
    {
      id: row.id,
      agent_name: row.agent_name,
      report_type: row.report_type,
      subject: row.subject || null,
      archived: row.archived,
      schedule: row.schedule === null ? {} : (JSON.parse(row.schedule) as Schedule),
      rules: row.rules === null ? [] : (JSON.parse(row.rules) as Rule[]),
      memory: JSON.parse(row.memory) as Memory,
    },
    randomId,
  );
}

/** The columns that follow from what it has learned. */
export function learnedBy({ series, wakeAt }: Watch): Pick<Series, "memory" | "due_at" | "expected_at"> {
  const { memory } = series;
  return {
    memory: JSON.stringify(memory),
    due_at: wakeAt === null ? null : new Date(wakeAt),
    expected_at: wakeAt === null || !memory.due ? null : new Date(memory.due.expected),
  };
}
