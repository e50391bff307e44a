import type { SqlQueryable, Transaction } from "@prisma/driver-adapter-utils";

type PlainQueries = Pick<SqlQueryable, "queryRaw" | "executeRaw">;

export async function inTransaction<Result>(
  start: () => Promise<Transaction>,
  write: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const tx = await start();
  try {
    const result = await write(tx);
    await tx.commit();
    return result;
  } finally {
    await tx.rollback();
  }
}

/** Prisma's queries outside any transaction: a read sees the last commit, and a write waits its turn. */
export function plainQueries(reader: PlainQueries, start: () => Promise<Transaction>): PlainQueries {
  return {
    queryRaw: (query) =>
      query.sql.startsWith("SELECT")
        ? reader.queryRaw(query)
        : inTransaction(start, (tx) => tx.queryRaw(query)),
    executeRaw: (query) => inTransaction(start, (tx) => tx.executeRaw(query)),
  };
}
