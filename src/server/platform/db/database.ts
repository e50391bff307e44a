import { setFlagsFromString } from "node:v8";
import type { Prisma, PrismaClient } from "@/server/platform/generated/sqlite/client";
import type { Sql } from "./sql";

type Models = Omit<Prisma.TransactionClient, `$${string}`>;

/** Prisma's models for ordinary queries, and `sql` for raw SQL. */
export type Queries = Models & { sql: Sql };

export type Transaction = Queries & {
  /** Runs once the transaction is on disk, and never if it rolls back. */
  afterCommit(effect: () => void): void;
};

export type Database = Queries & {
  /** Runs a transaction. Only one runs at a time, so what it reads stays true until it commits. */
  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** Takes one short step towards giving freed space back to the disk, and says whether there may be more. */
  reclaimSpace(): Promise<boolean>;
  /** For libraries that take a Prisma client. */
  prisma: PrismaClient;
  close(): Promise<void>;
};

/** What differs between database engines. */
export interface Engine {
  prisma: PrismaClient;
  sql: Sql;
  /** Raw access to the open transaction. The engine lets only one be open, in all processes together. */
  enter(): Promise<Sql>;
  /** For an engine that does not do so by itself. */
  reclaimSpace?(): Promise<boolean>;
  /** Lets go of whatever Prisma does not own. */
  close?(): Promise<void>;
}

// Prisma plans each kind of query once, in WebAssembly. By default that little use has V8 optimise the planner, which
// takes a second of processor time just after start, and 60 MiB for good.
setFlagsFromString("--wasm-tiering-budget=2000000000");

const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 120_000 };

/** Prisma's clients are proxies that cannot be copied, so additions inherit from them. */
function extend<Base extends object, Extra extends object>(base: Base, extra: Extra): Base & Extra {
  return Object.create(base, Object.getOwnPropertyDescriptors(extra)) as Base & Extra;
}

export function createDatabase({
  prisma,
  sql,
  enter,
  reclaimSpace = async () => false,
  close: closeEngine,
}: Engine): Database {
  async function write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const effects: (() => void)[] = [];
    const afterCommit = (effect: () => void): void => void effects.push(effect);
    const result = await prisma.$transaction(
      async (tx) => work(extend(tx, { sql: await enter(), afterCommit })),
      TRANSACTION_LIMITS,
    );
    for (const effect of effects) effect();
    return result;
  }

  async function close(): Promise<void> {
    await prisma.$disconnect();
    await closeEngine?.();
  }
  return extend(prisma, { sql, write, reclaimSpace, prisma, close });
}
