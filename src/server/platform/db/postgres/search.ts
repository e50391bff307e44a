import { join, sql, type Query, type SearchIndex, type Sql } from "@/server/platform/db/sql";

/** With this many, reading in order soon fills a page. */
const MANY_HITS = 2000;

// Terms go in and are asked for as literals. PostgreSQL's parser would split them by rules that SQLite lacks.
const vectorOf = (terms: Query): Query => sql`array_to_tsvector(string_to_array(${terms}, ' '))`;

function allPrefixes(terms: string[]): Query {
  return sql`${terms.map((term) => `'${term.replace(/['\\]/g, "$&$&")}':*`).join(" & ")}::tsquery`;
}

export function postgresSearch(db: Omit<Sql, "search">): SearchIndex {
  return {
    async add(entries) {
      if (entries.length === 0) return;
      const [seqs, terms] = [entries.map((entry) => entry.seq), entries.map((entry) => entry.terms)];
      await db.run(sql`INSERT INTO report_terms (seq, terms)
        SELECT seq, ${vectorOf(sql`terms`)} FROM unnest(${seqs}, ${terms}::text[]) AS entry (seq, terms)`);
    },

    async addSlice(seq, slice, terms) {
      await db.run(
        sql`INSERT INTO report_slices (seq, slice, terms) VALUES (${seq}, ${slice}, ${vectorOf(sql`${terms}`)})`,
      );
    },

    async remove(reports) {
      const removed = db.isIn(
        sql`seq`,
        reports.map((report) => report.seq),
      );
      await db.run(sql`DELETE FROM report_terms WHERE ${removed}`);
      await db.run(sql`DELETE FROM report_slices WHERE ${removed}`);
    },

    async match(terms) {
      // The planner takes any unknown prefix for a fairly common one, and would look for it by reading every
      // report, newest first. MATERIALIZED hides the limit from it, so that it asks the index.
      const matches = sql`report_terms.terms @@ ${allPrefixes(terms)}`;
      const hits = await db.all<{ seq: number }>(sql`
        WITH hits AS MATERIALIZED (SELECT seq FROM report_terms WHERE ${matches})
        SELECT seq FROM hits LIMIT ${MANY_HITS}`);
      const seqs = hits.map((hit) => hit.seq);
      if (seqs.length < MANY_HITS)
        return { from: sql`agent_reports r`, where: db.isIn(sql`r.seq`, seqs), seq: sql`r.seq` };

      const from = sql`report_terms JOIN agent_reports r ON r.seq = report_terms.seq`;
      return { from, where: matches, seq: sql`report_terms.seq` };
    },

    // Autovacuum does this.
    compact: async () => false,

    matchSliced: (terms) =>
      join(
        terms.map((term) => sql`SELECT seq FROM report_slices WHERE terms @@ ${allPrefixes([term])}`),
        " INTERSECT ",
      ),
  };
}
