import { DatabaseError, type Client, type QueryConfig, type QueryResult } from "pg";
import { Refusal } from "@/core/refusal";
import { PostgresClient } from "./client";
import { waysToConnect, type ConnectionSettings } from "./url";

/** A pool, a connection or a transaction. */
export interface Queryable {
  query(config: QueryConfig): Promise<QueryResult>;
}

/** A lost connection also fails its next query, which is where it is dealt with. */
export const ignoreLoss = (): void => undefined;

const OLDEST_VERSION = 15;

const unfit = ({ database, host, port }: Client, reason: string): Refusal =>
  new Refusal(
    "SERVICE_UNAVAILABLE",
    `Cannot use the PostgreSQL database "${database}" at ${host}:${port}: ${reason}.`,
  );

async function assertFit(client: Client, mustBePrimary: boolean): Promise<void> {
  const { rows } = await client.query(`SELECT current_setting('server_encoding') AS encoding,
    current_setting('server_version_num')::int / 10000 AS version, pg_is_in_recovery() AS is_standby`);
  const [{ encoding, version, is_standby }] = rows as [
    { encoding: string; version: number; is_standby: boolean },
  ];
  if (version < OLDEST_VERSION) throw new Error(`it is version ${version}, and Debrief needs 15 or later`);
  if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}. Create it with ENCODING 'UTF8'`);
  if (is_standby && mustBePrimary) throw new Error("it is a standby, which takes no writes");
}

const NO_TLS = "The server does not support SSL connections";

/** Connects in the first way that works, of those that the URL allows. */
async function connect(url: string): Promise<[Client, ConnectionSettings]> {
  const ways = waysToConnect(url);
  const hasSeveralHosts = new Set(ways.map(({ host, port }) => `${host}:${port}`)).size > 1;
  const failures = new Set<string>();
  for (const settings of ways) {
    let loss: Error | undefined;
    const client = new PostgresClient(settings).on("error", (error) => (loss ??= error));
    try {
      await client.connect();
      await assertFit(client, hasSeveralHosts);
      return [client, settings];
    } catch (error) {
      const { message, code } = (loss ?? error) as NodeJS.ErrnoException;
      await client.end();
      // Where a try without TLS follows, that one tells the real cause.
      if (message !== NO_TLS || settings === ways.at(-1))
        failures.add(unfit(client, message || String(code)).message);
    }
  }
  throw new Refusal("SERVICE_UNAVAILABLE", [...failures].join("\n"));
}

/** Runs a task on a connection of its own, or says why the database will not do. `settings` can open more. */
export async function withConnection<Result>(
  url: string,
  task: (client: Client, settings: ConnectionSettings) => Promise<Result>,
): Promise<Result> {
  const [client, settings] = await connect(url);
  try {
    return await task(client, settings);
  } catch (error) {
    throw error instanceof DatabaseError ? unfit(client, error.message) : error;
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

/** Converts values for PostgreSQL, and its errors for `outageOf`. Every query passes here, Prisma's and ours. */
export function withConversions(target: Queryable): Queryable {
  return {
    query: (config) =>
      target.query({ ...config, values: config.values?.map(toPostgres) }).catch(throwNamingOutage),
  };
}
