import type { AnyTRPCRouter } from "@trpc/server";
import { z } from "zod";
import { rest } from "./meta";
import { described } from "./schemas";
import { open, router } from "./trpc";

let document: Promise<object> | undefined;

/** Loaded on first use: most servers are never asked, and the root router holds this one. */
async function describeRoot(): Promise<object> {
  const [{ describeApi }, root] = await Promise.all([
    import("./openapi/document"),
    import("./root") as Promise<{ appRouter: AnyTRPCRouter }>,
  ]);
  return describeApi(root.appRouter);
}

export const referenceRouter = router({
  openapi: open
    .meta(rest("GET", "/openapi.json", "Read this API's OpenAPI 3.1 document"))
    .output(described(z.looseObject({})))
    .query(async ({ ctx }) => ({
      ...(await (document ??= describeRoot())),
      servers: [{ url: ctx.settings.publicUrl }],
    })),
});
