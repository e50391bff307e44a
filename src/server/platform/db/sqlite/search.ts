import { join, raw, sql, type Query, type SearchIndex, type Sql } from "@/server/platform/db/sql";

const SLICES_PER_REPORT = 1024;

/** Up to this many agents are matched, or left out, inside the index; for more, checking each hit is quicker. */
const FEW_AGENTS = 16;

/** No search term starts with an underscore, so no search can match this. */
const agentTerm = (name: string): string => `_${name}`;
const anyAgent = (names: readonly string[]): string => `("${names.map(agentTerm).join('" OR "')}")`;
const asPrefix = (term: string): string => `"${term}"*`;

const FEW_COMPLETIONS = 8;
/** Past this many terms, a query is narrow enough that looking up their completions costs more than it saves. */
const MOST_EXPANDED = 16;
/** SQLite refuses a compound SELECT of more than 500 parts, so a longer one is nested. */
const COMPOUND_PARTS = 400;

function intersection(selects: Query[]): Query {
  const [first, rest] = [selects.slice(0, COMPOUND_PARTS), selects.slice(COMPOUND_PARTS)];
  return join(
    rest.length > 0 ? [...first, sql`SELECT * FROM (${intersection(rest)})`] : first,
    " INTERSECT ",
  );
}

/** A part of the index is rewritten once this much of it is deleted, a few milliseconds' worth of pages at a time. */
const DELETED_PERCENT = 25;
const MERGE_PAGES = 20;
/** FTS5's default. */
const AUTOMERGE = 4;

/** Lets the connection that searches look up the index's terms. */
export const CREATE_VOCABULARY =
  "CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, report_terms, instance)";

export function sqliteSearch(db: Omit<Sql, "search">): SearchIndex {
  /** For a prefix FTS5 reads every match before it returns the first. For whole terms it stops when the page is full. */
  async function expandPrefix(prefix: string): Promise<string> {
    const completions: string[] = [];
    for (let from = prefix; completions.length <= FEW_COMPLETIONS;) {
      const [next] = await db.all<{ term: string }>(
        sql`SELECT term FROM vocabulary WHERE term >= ${from} LIMIT 1`,
      );
      if (!next?.term.startsWith(prefix)) return `("${completions.join('" OR "') || prefix}")`;
      completions.push(next.term);
      from = `${next.term} `;
    }
    return asPrefix(prefix);
  }

  /** What follows the terms of a query, if these agents or all the others are few. */
  async function agentCondition(agents: readonly string[]): Promise<string> {
    if (agents.length <= FEW_AGENTS) return `AND ${anyAgent(agents)}`;
    const others = await db.all<{ name: string }>(
      sql`SELECT name FROM agents WHERE NOT ${db.isIn(sql`name`, agents)} LIMIT ${FEW_AGENTS + 1}`,
    );
    const isFew = others.length > 0 && others.length <= FEW_AGENTS;
    return isFew ? `NOT ${anyAgent(others.map(({ name }) => name))}` : "";
  }

  const command = (index: string, name: string, value: number): Promise<number> =>
    db.run(sql`INSERT INTO ${raw(index)} (${raw(index)}, rank) VALUES (${name}, ${value})`);

  async function mergeStep(index: string): Promise<boolean> {
    const changes = async (): Promise<number> =>
      (await db.all<{ total: number }>(sql`SELECT total_changes() AS total`))[0]?.total ?? 0;

    // On only for this step: left on, it would do all of its work inside whichever commit deleted.
    await command(index, "deletemerge", DELETED_PERCENT);
    const before = await changes();
    await command(index, "merge", MERGE_PAGES);
    // FTS5 counts the command itself as one change.
    const didWork = (await changes()) - before > 1;
    await command(index, "deletemerge", 0);
    if (!didWork) await command(index, "automerge", AUTOMERGE);
    return didWork;
  }

  return {
    compact: async () => (await mergeStep("report_terms")) || mergeStep("report_slices"),

    async add(entries) {
      const rows = entries.map(({ seq, agent_name, terms }) => ({
        rowid: seq,
        terms: `${agentTerm(agent_name)} ${terms}`,
      }));
      await db.insert("report_terms", rows);
    },

    async addSlice(seq, slice, terms) {
      await db.insert("report_slices", [{ rowid: seq * SLICES_PER_REPORT + slice, terms }]);
    },

    async remove(reports) {
      // Among many deleted rows FTS5's own merging takes steps of half a second. It is off until `compact` is done.
      if (reports.length > 1) await command("report_terms", "automerge", 0);
      for (const { seq, search_slices } of reports) {
        const first = seq * SLICES_PER_REPORT;
        await db.run(
          search_slices === 0
            ? sql`DELETE FROM report_terms WHERE rowid = ${seq}`
            : sql`DELETE FROM report_slices WHERE rowid >= ${first} AND rowid < ${first + search_slices}`,
        );
      }
    },

    async match(terms, agents) {
      const parts = await Promise.all(
        terms.map(async (term, at) => (at < MOST_EXPANDED ? expandPrefix(term) : asPrefix(term))),
      );
      const ofAgents = agents ? await agentCondition(agents) : "";
      return {
        from: sql`report_terms CROSS JOIN agent_reports r ON r.seq = report_terms.rowid`,
        where: sql`report_terms MATCH ${`(${parts.join(" AND ")}) ${ofAgents}`}`,
        seq: sql`report_terms.rowid`,
      };
    },

    matchSliced: (terms) =>
      intersection(
        terms.map((term) => sql`SELECT rowid / ${SLICES_PER_REPORT} FROM report_slices(${asPrefix(term)})`),
      ),
  };
}
