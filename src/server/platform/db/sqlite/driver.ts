import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import type BetterSqlite3 from "better-sqlite3";

/** One connection, as Prisma's adapter and as the driver's own object. */
export interface Connection {
  adapter: SqlDriverAdapter;
  driver: BetterSqlite3.Database;
}

/**
 * Raw SQL must share a transaction with Prisma's queries, and Prisma neither takes a connection nor gives its own.
 * So this is the one place that reads the adapter's private `client`.
 */
export async function connect(file: string, pragmas: string[]): Promise<Connection> {
  const adapter = await new PrismaBetterSqlite3({ url: file }, { timestampFormat: "unixepoch-ms" }).connect();
  const { client: driver } = adapter as unknown as { client: BetterSqlite3.Database };
  for (const pragma of pragmas) driver.pragma(pragma);
  return { adapter, driver };
}
