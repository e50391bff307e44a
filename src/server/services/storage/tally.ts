import { setImmediate as nextTurn } from "node:timers/promises";
import type { Queries } from "@/server/platform/db/database";
import type { Prisma } from "@/server/platform/generated/sqlite/client";

const SLICE = 2000;

export interface Tally {
  reports: number;
  bytes: number;
}

/** Counts reports and their bytes by agent. It may read every row, so it goes a slice at a time and lets others in between. */
export async function tallyByAgent(
  db: Queries,
  where: Prisma.ReportWhereInput = {},
  belowSeq = Infinity,
): Promise<Map<string, Tally>> {
  const tallies = new Map<string, Tally>();
  const firstFrom = (seq: number): Promise<{ seq: number } | null> =>
    db.report.findFirst({ where: { seq: { gte: seq } }, orderBy: { seq: "asc" }, select: { seq: true } });

  for (
    let first = await firstFrom(0);
    first && first.seq < belowSeq;
    first = await firstFrom(first.seq + SLICE)
  ) {
    const groups = await db.report.groupBy({
      by: "agent_name",
      where: { ...where, seq: { gte: first.seq, lt: first.seq + SLICE } },
      _count: true,
      _sum: { size_bytes: true },
    });
    for (const { agent_name, _count, _sum } of groups) {
      const { reports = 0, bytes = 0 } = tallies.get(agent_name) ?? {};
      tallies.set(agent_name, { reports: reports + _count, bytes: bytes + (_sum.size_bytes ?? 0) });
    }
    await nextTurn();
  }
  return tallies;
}

export function totalOf(tallies: Map<string, Tally>): Tally {
  return [...tallies.values()].reduce(
    (total, { reports, bytes }) => ({ reports: total.reports + reports, bytes: total.bytes + bytes }),
    { reports: 0, bytes: 0 },
  );
}
