import { Client, DatabaseError, type ClientConfig, type QueryConfig, type QueryResult } from "pg";
import { Refusal } from "@/core/refusal";
import { SECOND } from "@/core/time";

/** A pool, a connection or a transaction. */
export interface Queryable {
  query(config: QueryConfig): Promise<QueryResult>;
}

export function connectionSettings(url: string): ClientConfig {
  return {
    connectionString: url,
    fallback_application_name: "debrief",
    connectionTimeoutMillis: 10 * SECOND,
    keepAlive: true,
  };
}

/** A lost connection also fails its next query, which is where it is dealt with. */
export const ignoreLoss = (): void => undefined;

const OLDEST_VERSION = 15;

/** Runs a task on a connection of its own, or says why the database will not do. */
export async function withConnection<Result>(
  url: string,
  task: (client: Client) => Promise<Result>,
): Promise<Result> {
  const client = new Client(connectionSettings(url)).on("error", ignoreLoss);
  const unfit = (reason: string): Refusal =>
    new Refusal(
      "SERVICE_UNAVAILABLE",
      `Cannot use the PostgreSQL database "${client.database}" at ${client.host}:${client.port}: ${reason}.`,
    );
  try {
    await client.connect().catch((error: NodeJS.ErrnoException) => {
      throw unfit(error.message || String(error.code));
    });
    const { rows } = await client.query(`SELECT current_setting('server_encoding') AS encoding,
      current_setting('server_version_num')::int / 10000 AS version`);
    const [{ encoding, version }] = rows as [{ encoding: string; version: number }];
    if (version < OLDEST_VERSION) throw unfit(`it is version ${version}, and Debrief needs 15 or later`);
    if (encoding !== "UTF8") throw unfit(`its encoding is ${encoding}. Create it with ENCODING 'UTF8'`);

    return await task(client).catch((error: unknown) => {
      throw error instanceof DatabaseError ? unfit(error.message) : error;
    });
  } finally {
    await client.end();
  }
}

/** SQLSTATE codes that are no fault of the query, under the names that `outageOf` knows. */
const OUTAGES: [state: RegExp, code: string][] = [
  [/^(08|28|57P|3D000|25P03|55000)/, "POSTGRES_UNREACHABLE"],
  [/^(53[2-4]|55P03|57014|40)/, "POSTGRES_BUSY"],
  [/^(53100|58|25006)/, "POSTGRES_UNWRITABLE"],
];

/** An error that the server did not send is the connection's. The driver gives most of those no code. */
export function throwNamingOutage(error: unknown): never {
  const code =
    error instanceof DatabaseError
      ? OUTAGES.find(([state]) => state.test(error.code ?? ""))?.[1]
      : "POSTGRES_UNREACHABLE";
  throw code ? Object.assign(new Error(code, { cause: error }), { code }) : error;
}

const FIRST_MOMENT = Date.parse("0001-01-01T00:00:00.000Z");
const LAST_MOMENT = Date.parse("9999-12-31T23:59:59.999Z");

export function toPostgres(value: unknown): unknown {
  // PostgreSQL's text cannot hold NUL, and even a look-up of one is an error.
  if (typeof value === "string") return value.replaceAll("\0", "\ufffd");
  // The driver would send local time, and the columns hold UTC. Other years have no form that both sides read.
  if (value instanceof Date)
    return new Date(Math.min(Math.max(+value, FIRST_MOMENT), LAST_MOMENT)).toISOString();
  return Array.isArray(value) ? value.map(toPostgres) : value;
}

/** Every query passes here, Prisma's and ours. */
export function guarded(target: Queryable): Queryable {
  return {
    query: (config) =>
      target.query({ ...config, values: config.values?.map(toPostgres) }).catch(throwNamingOutage),
  };
}
