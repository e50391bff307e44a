import { TypeOverrides, types, type QueryResult } from "pg";
import { sql, type Query, type Sql, type Value } from "@/server/platform/db/sql";
import type { Queryable } from "./connection";
import { postgresSearch } from "./search";

const MAX_PARAMETERS = 65_535;

const readers = new TypeOverrides();
readers.setTypeParser(types.builtins.INT8, Number);
readers.setTypeParser(types.builtins.NUMERIC, Number);
readers.setTypeParser(types.builtins.TIMESTAMP, (text: string) => new Date(`${text.replace(" ", "T")}Z`));

/** Left to guess, PostgreSQL takes a parameter for text, or for a 32-bit integer that a large number overflows. */
function castOf(value: unknown): string {
  if (typeof value === "number") return Number.isSafeInteger(value) ? "::bigint" : "::float8";
  if (typeof value === "boolean") return "::boolean";
  if (value instanceof Date) return "::timestamp";
  return Array.isArray(value) && typeof value[0] === "number" ? "::bigint[]" : "";
}

function textOf({ strings, values }: Query): string {
  return strings.reduce((text, part, index) => `${text}$${index}${castOf(values[index - 1])}${part}`);
}

export function postgresSql(target: Queryable): Sql {
  const send = (text: string, values: unknown[]): Promise<QueryResult> =>
    target.query({ text, values, types: readers });

  const self: Omit<Sql, "search"> = {
    all: async <Row>(query: Query) => (await send(textOf(query), query.values)).rows as Row[],
    run: async (query) => (await send(textOf(query), query.values)).rowCount ?? 0,

    async insert<Row>(table: string, rows: Record<string, Value>[], suffix = "") {
      if (!rows[0]) return [];
      const columns = Object.keys(rows[0]);
      const into = `INSERT INTO ${table} (${columns.map((column) => `"${column}"`).join()})`;
      const rowsAtOnce = Math.floor(MAX_PARAMETERS / columns.length);

      const returned: Row[][] = [];
      for (let start = 0; start < rows.length; start += rowsAtOnce) {
        const values: unknown[] = [];
        const tuples = rows
          .slice(start, start + rowsAtOnce)
          .map((row) => `(${columns.map((column) => `$${values.push(row[column])}`).join()})`);
        returned.push((await send(`${into} VALUES ${tuples.join()} ${suffix}`, values)).rows as Row[]);
      }
      return returned.flat();
    },

    async append(table, rows) {
      const inserted = await self.insert<{ seq: number }>(table, rows, "RETURNING seq");
      return inserted.map((row) => row.seq).sort((a, b) => a - b);
    },

    // Only a plain equality lets the planner read the rest of an index in order.
    isIn: (column, values) =>
      values.length === 1 ? sql`${column} = ${values[0]}` : sql`${column} = ANY(${values})`,
    takesIndexHints: false,
    byIndex: () => sql``,
  };
  return { ...self, search: postgresSearch(self) };
}
