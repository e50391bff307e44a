const CAUSES: [code: RegExp, cause: string][] = [
  [/^SQLITE_(BUSY|LOCKED)/, "The database is locked by another program"],
  [/^SQLITE_FULL/, "The server's disk is full"],
  [/^SQLITE_(IOERR|READONLY|CANTOPEN)/, "The server's disk is full or failing"],
  [/^POSTGRES_UNREACHABLE/, "The database cannot be reached"],
  [/^POSTGRES_BUSY/, "The database is busy"],
  [/^POSTGRES_UNWRITABLE/, "The database is full, failing or read-only"],
];

/** Why storage cannot serve just now, if that is what the error means. */
export function outageOf(error: unknown): string | undefined {
  if (typeof error !== "object" || error === null) return undefined;
  // The driver's code lies at a different depth for Prisma's queries, its commits and raw SQL.
  const { code, originalCode, cause, meta } = error as Record<string, unknown>;
  const found = CAUSES.find(([pattern]) => pattern.test(String(originalCode ?? code)));
  return (
    found?.[1] ??
    outageOf(cause) ??
    outageOf((meta as { driverAdapterError?: unknown } | undefined)?.driverAdapterError)
  );
}
