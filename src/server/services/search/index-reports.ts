import type { Transaction } from "@/server/platform/db/database";
import type { Platform } from "@/server/platform/platform";
import type { PreparedReport } from "@/server/services/filing/prepare";

interface Indexable {
  seq: number;
  agent: { name: string };
  report: Pick<PreparedReport, "search">;
}

/** A small report is indexed in its commit. A large one's terms wait in the backlog, which searches read too. */
export async function indexReports(tx: Transaction, stored: Indexable[]): Promise<void> {
  await tx.sql.search.add(
    stored.flatMap(({ seq, agent, report: { search } }) =>
      "terms" in search ? { seq, agent_name: agent.name, terms: search.terms } : [],
    ),
  );
  await tx.sql.insert(
    "search_backlog",
    stored.flatMap(({ seq, report: { search } }) =>
      "slices" in search ? search.slices.map((terms, slice) => ({ report_seq: seq, slice, terms })) : [],
    ),
  );
}

/** Indexes one slice from the backlog, and says whether there was one. */
export async function indexNextSlice({ db }: Platform): Promise<boolean> {
  if (!(await db.searchBacklog.findFirst({ select: { slice: true } }))) return false;

  await db.write(async (tx) => {
    const next = await tx.searchBacklog.findFirst({ orderBy: [{ report_seq: "asc" }, { slice: "asc" }] });
    if (!next) return;
    const { report_seq, slice, terms } = next;
    await tx.sql.search.addSlice(report_seq, slice, terms);
    await tx.searchBacklog.deleteMany({ where: { report_seq, slice } });
  });
  return true;
}
