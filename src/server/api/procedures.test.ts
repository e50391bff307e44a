import { expect, test } from "vitest";
import { z } from "zod";
import { team } from "#test/server";
import { rest } from "./meta";
import { proceduresOf } from "./procedures";
import { byId } from "./schemas";
import { open, router, signedIn } from "./trpc";

const named = z.object({ name: z.string() });

test("this version of tRPC still shows each procedure's name, type, route and schemas", () => {
  const rename = open
    .meta(rest("PUT", "/things/{id}", "Rename"))
    .input(byId)
    .output(named)
    .mutation(() => ({ name: "new" }));

  const [procedure] = proceduresOf(router({ things: router({ rename }) }));
  expect(procedure).toMatchObject({ name: "things.rename", type: "mutation", open: true });
  expect(procedure.rest).toMatchObject({ method: "PUT", path: "/things/{id}" });
  expect(procedure.input).toBe(byId);
  expect(procedure.output).toBe(named);
});

test("a service that returns a whole row publishes only what the output schema names", async () => {
  const { ctx } = await team();
  const careless = signedIn
    .output(z.object({ key: z.object({ prefix: z.string() }) }))
    .query(async () => ({ key: await ctx.db.key.findFirstOrThrow() }));

  const [procedure] = proceduresOf(router({ careless }));
  expect(await procedure.call(ctx, undefined)).toEqual({ key: { prefix: expect.stringMatching(/^dbf_/) } });
});

test("a procedure with no output schema is refused", () => {
  expect(() => proceduresOf(router({ bare: open.query(() => ({})) }))).toThrow("bare needs .output()");
});
