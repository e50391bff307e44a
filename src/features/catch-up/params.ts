import { parseAsInteger } from "nuqs/server";

/** Without `hours`, the catch-up shows what the person has not read. */
export const catchUpParams = { hours: parseAsInteger };
