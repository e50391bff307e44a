import { AsyncLocalStorage } from "node:async_hooks";
import type { Prisma, PrismaClient } from "@/server/platform/generated/sqlite/client";
import type { Log } from "@/server/platform/log";
import { outageOf } from "./outage";
import type { Sql } from "./sql";

const WRITE_METHODS = [
  ...["create", "createMany", "createManyAndReturn", "upsert"],
  ...["update", "updateMany", "updateManyAndReturn", "delete", "deleteMany"],
] as const;
type WriteMethod = (typeof WRITE_METHODS)[number];

type Models = Omit<Prisma.TransactionClient, `$${string}` | symbol>;

/** Prisma's models without their writing methods, and `sql` for raw SQL. */
export type Queries = { [Name in keyof Models]: Omit<Models[Name], WriteMethod> } & { sql: Sql };

export type Transaction = Models & {
  sql: Sql;
  /** Runs once the transaction is on disk, and never if it rolls back. If it throws, that is only logged. */
  afterCommit(effect: () => void): void;
};

/** Reads see the last commit. All writing happens in `write`. */
export type Database = Queries & {
  /** Runs a transaction. Only one runs at a time, so what it reads stays true until it commits. */
  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** Why writes are failing, or null. A failed `write` sets it, and only `checkWrites` clears it. */
  writeOutage: { cause: string | null };
  /** A Prisma filter for text that contains this, whatever the case of its ASCII letters. */
  containing(text: string | undefined): { contains?: string };
  /** Takes one short step towards giving freed space back to the disk, and says whether there may be more. */
  reclaimSpace(): Promise<boolean>;
  /** For libraries that take a Prisma client. Each of their writes becomes a `write` of its own. */
  prisma: PrismaClient;
  close(): Promise<void>;
};

/** What differs between database engines. */
export interface Engine extends Pick<Database, "containing" | "sql"> {
  /** Outside a transaction it only reads. Only one transaction is open at a time, in all processes together. */
  prisma: PrismaClient;
  /** Raw SQL in the open transaction. */
  transactionSql(): Sql;
  /** For an engine that does not do so by itself. */
  reclaimSpace?(): Promise<boolean>;
  /** Closes whatever Prisma does not own. */
  close?(): Promise<void>;
}

export const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 120_000 };

/** Prisma's clients are proxies that cannot be copied, so additions inherit from them. */
function extend<Base extends object, Extra extends object>(base: Base, extra: Extra): Base & Extra {
  return Object.create(base, Object.getOwnPropertyDescriptors(extra)) as Base & Extra;
}

/** A client whose writes and transactions all go through `write`. */
function withSerialWrites(prisma: PrismaClient, write: Database["write"]): PrismaClient {
  type Call = { model: Prisma.ModelName; operation: WriteMethod; args: never };
  function inTransaction({ model, operation, args }: Call): Promise<unknown> {
    const name = (model.charAt(0).toLowerCase() + model.slice(1)) as keyof Models;
    return write(async (tx) => (tx[name][operation] as (args: never) => unknown)(args));
  }
  const $allModels = Object.fromEntries(WRITE_METHODS.map((method) => [method, inTransaction]));
  return prisma.$extends({
    query: { $allModels },
    client: { $transaction: write },
  }) as unknown as PrismaClient;
}

/** The same database, where each transaction begins with `check`. */
export function withWriteCheck(db: Database, check: (tx: Transaction) => Promise<void>): Database {
  const write: Database["write"] = (work) => db.write((tx) => check(tx).then(() => work(tx)));
  return extend(db, { write });
}

export function createDatabase(engine: Engine, log: Log): Database {
  const enclosing = new AsyncLocalStorage<{ isOpen: boolean }>();
  const writeOutage: Database["writeOutage"] = { cause: null };

  async function write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    // It would wait for the transaction that is waiting for it, and every other writer would wait for both.
    if (enclosing.getStore()?.isOpen) throw new Error("Inside db.write(), write through tx.");

    const effects: (() => void)[] = [];
    const afterCommit = (effect: () => void): void => void effects.push(effect);
    const scope = { isOpen: true };
    const result = await engine.prisma
      .$transaction(
        // Awaited inside the scope, because a Prisma query starts only when it is awaited.
        (tx) =>
          enclosing.run(
            scope,
            async () => await work(extend(tx, { sql: engine.transactionSql(), afterCommit })),
          ),
        TRANSACTION_LIMITS,
      )
      .catch((error: unknown) => {
        writeOutage.cause = outageOf(error) ?? writeOutage.cause;
        throw error;
      })
      .finally(() => (scope.isOpen = false));

    for (const effect of effects) {
      try {
        effect();
      } catch (err) {
        // The data is committed. A caller that saw an error would write it again.
        log.error({ err }, "an effect of a commit failed");
      }
    }
    return result;
  }

  async function close(): Promise<void> {
    await engine.prisma.$disconnect();
    await engine.close?.();
  }

  const prisma = withSerialWrites(engine.prisma, write);
  const { sql, containing, reclaimSpace = async (): Promise<boolean> => false } = engine;
  return extend(prisma, { sql, containing, write, writeOutage, reclaimSpace, prisma, close });
}
