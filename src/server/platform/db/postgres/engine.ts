import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlDriverAdapter, Transaction } from "@prisma/driver-adapter-utils";
import { Pool, type QueryConfig } from "pg";
import type { Engine } from "@/server/platform/db/database";
import { PrismaClient } from "@/server/platform/generated/postgres/client";
import { withConversions, type Queryable } from "./connection";
import { postgresSql } from "./statements";
import { writeStarter } from "./writer";

/** Prisma's adapter takes only a pool, so it gets one that opens no connection and passes each query on. */
function adapterOver(target: () => Queryable, schema: string): Promise<SqlDriverAdapter> {
  const forwarding = Object.assign(new Pool(), { query: (config: QueryConfig) => target().query(config) });
  return new PrismaPg(forwarding, { schema }).connect();
}

export async function postgresEngine(pool: Pool, schema: string): Promise<Engine> {
  const reader = withConversions(pool);
  const startWrite = writeStarter(pool);
  /** The open transaction. */
  let writer: Queryable;

  const reading = await adapterOver(() => reader, schema);
  const writing = await adapterOver(() => writer, schema);
  const { provider, adapterName } = reading;

  async function startTransaction(): Promise<Transaction> {
    const { commit, rollback } = (writer = await startWrite());
    return {
      provider,
      adapterName,
      options: { usePhantomQuery: true },
      queryRaw: (query) => writing.queryRaw(query),
      executeRaw: (query) => writing.executeRaw(query),
      commit,
      rollback,
    };
  }

  const adapter: SqlDriverAdapter = {
    provider,
    adapterName,
    startTransaction,
    queryRaw: (query) => reading.queryRaw(query),
    executeRaw: (query) => reading.executeRaw(query),
    executeScript: (script) => reading.executeScript(script),
    getConnectionInfo: () => ({ schemaName: schema, supportsRelationJoins: true }),
    dispose: async () => undefined,
  };
  const prisma = new PrismaClient({ adapter: { provider, adapterName, connect: async () => adapter } });

  return {
    // Both clients come from one schema, so SQLite's types describe this one too.
    prisma: prisma as unknown as Engine["prisma"],
    sql: postgresSql(reader),
    transactionSql: () => postgresSql(writer),
    containing: (text) => ({ contains: text, mode: "insensitive" }),
  };
}
