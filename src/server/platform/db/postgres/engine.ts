import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlDriverAdapter, SqlQueryable, Transaction } from "@prisma/driver-adapter-utils";
import type { Pool } from "pg";
import type { Engine } from "@/server/platform/db/database";
import { PrismaClient } from "@/server/platform/generated/postgres/client";
import { plainQueries } from "@/server/platform/db/plain-queries";
import { guarded, type Queryable } from "./connection";
import { postgresSql } from "./statements";
import { writeStarter } from "./writer";

/** Prisma's adapter, sending to a target of ours in place of the client that its types keep private. */
function sendingTo(stock: SqlDriverAdapter, target: Queryable): SqlQueryable {
  // SQLite's LIKE ignores the case of ASCII letters, and so does ILIKE on columns that collate as "C".
  const client: Queryable = {
    query: (config) => target.query({ ...config, text: config.text.replaceAll(" LIKE ", " ILIKE ") }),
  };
  return Object.create(stock, { client: { value: client } }) as SqlQueryable;
}

export async function postgresEngine(pool: Pool, schema: string): Promise<Engine> {
  const stock = await new PrismaPg(pool, { schema }).connect();
  const { provider, adapterName } = stock;
  const reader = guarded(pool);
  const startWrite = writeStarter(pool);
  let writer: Queryable;

  async function startTransaction(): Promise<Transaction> {
    const write = (writer = await startWrite());
    const queries = sendingTo(stock, write);
    return {
      provider,
      adapterName,
      options: { usePhantomQuery: true },
      queryRaw: (query) => queries.queryRaw(query),
      executeRaw: (query) => queries.executeRaw(query),
      commit: write.commit,
      rollback: write.rollback,
    };
  }

  const adapter: SqlDriverAdapter = {
    provider,
    adapterName,
    startTransaction,
    ...plainQueries(sendingTo(stock, reader), startTransaction),
    executeScript: (script) => stock.executeScript(script),
    getConnectionInfo: () => stock.getConnectionInfo(),
    dispose: () => stock.dispose(),
  };
  const prisma = new PrismaClient({ adapter: { provider, adapterName, connect: async () => adapter } });
  return {
    // Both clients come from one schema, so SQLite's types describe this one too.
    prisma: prisma as unknown as Engine["prisma"],
    sql: postgresSql(reader),
    enter: async () => postgresSql(writer),
  };
}
