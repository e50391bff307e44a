import type { Sql } from "@/server/platform/db/sql";
import type { AgentUsage, Report } from "@/server/platform/generated/sqlite/client";

type Counted = Pick<Report, "agent_name" | "size_bytes">;

const ADD_UP = `ON CONFLICT (agent_name) DO UPDATE
  SET reports = agent_usage.reports + excluded.reports, bytes = agent_usage.bytes + excluded.bytes`;

/** Adds reports to their agents' usage, or with a sign of -1 takes them off. */
export async function recordUsage(db: Sql, reports: Counted[], sign: 1 | -1): Promise<void> {
  const changes = new Map<string, AgentUsage>();
  for (const { agent_name, size_bytes } of reports) {
    const { reports: count = 0, bytes = 0 } = changes.get(agent_name) ?? {};
    changes.set(agent_name, { agent_name, reports: count + sign, bytes: bytes + sign * size_bytes });
  }
  await db.insert("agent_usage", [...changes.values()], ADD_UP);
}
