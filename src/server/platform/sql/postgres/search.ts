import { join, sql, type Query, type SearchIndex, type Sql } from "@/server/platform/sql/sql";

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

    match: (terms) => ({
      from: sql`report_terms JOIN agent_reports r ON r.seq = report_terms.seq`,
      where: sql`report_terms.terms @@ ${allPrefixes(terms)}`,
      seq: sql`report_terms.seq`,
    }),

    matchSliced: (terms) =>
      join(
        terms.map((term) => sql`SELECT seq FROM report_slices WHERE terms @@ ${allPrefixes([term])}`),
        " INTERSECT ",
      ),
  };
}
