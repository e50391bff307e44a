/** Stands in for the server's `Context` in the published types. The real one would bring in Prisma's: over a megabyte. */
export type Context = object;
