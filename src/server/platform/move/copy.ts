import type { Json } from "@/core/json/value";
import { Refusal } from "@/core/refusal";
import { indexTerms } from "@/core/search/terms";
import { toPostgres } from "@/server/platform/db/postgres/connection";
import { raw, sql, type Sql } from "@/server/platform/db/sql";
import type { Report } from "@/server/platform/generated/sqlite/client";
import type { Row, Source } from "./source";

const differs = (table: string, what: string): Refusal =>
  new Refusal("CONFLICT", `The copy of ${table} differs from the store in ${what}, so nothing was moved.`);

/** Writes rows, and compares each value that PostgreSQL stored with the one sent. */
export async function copyRows(target: Sql, table: string, rows: Row[]): Promise<void> {
  const stored = await target.insert<Row>(`"${table}"`, rows, "RETURNING *");
  for (const [index, row] of rows.entries()) {
    const changed = Object.keys(row).find(
      (name) => toPostgres(row[name]) !== toPostgres(stored[index]?.[name]),
    );
    if (changed) throw differs(table, changed);
  }
}

export async function checkCount(target: Sql, { name, rows }: Source["tables"][number]): Promise<void> {
  const [copy] = await target.all<{ rows: number }>(sql`SELECT count(*) AS rows FROM ${raw(`"${name}"`)}`);
  if (copy?.rows !== rows) throw differs(name, "its number of rows");
}

/** SQLite's index keeps no text to copy, so the terms are derived again from the payloads. */
export async function indexAnew({ search }: Sql, source: Source, reports: Report[]): Promise<void> {
  const questions = await source.questionsOf(reports);
  const whole = [];
  for (const { seq, agent_name, title, subject, payload, search_slices } of reports) {
    const question_text = questions.get(seq);
    const terms = indexTerms({ title, subject, question_text, payload: JSON.parse(payload) as Json });
    if (search_slices === 0) whole.push({ seq, agent_name, terms: terms.join(" ") });

    const length = Math.ceil(terms.length / search_slices);
    for (let slice = 0; slice < search_slices; slice++)
      await search.addSlice(seq, slice, terms.slice(slice * length, (slice + 1) * length).join(" "));
  }
  await search.add(whole);
}

/** Numbering goes on where it stopped, past deleted rows too, so that saved cursors stay good. */
export async function copyCounter(target: Sql, { table, last }: Source["counters"][number]): Promise<void> {
  if (last === 0) return;
  await target.run(sql`SELECT setval(pg_get_serial_sequence(quote_ident(table_name), column_name), ${last})
    FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name = ${table} AND column_default LIKE 'nextval(%'`);
}
