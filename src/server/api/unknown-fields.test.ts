import { expect, test } from "vitest";
import { team } from "#test/server";
import { proceduresOf } from "./procedures";
import { appRouter } from "./root";

// Filing warns instead, because to refuse would lose the report.
const changes = proceduresOf(appRouter).filter(
  ({ type, name }) => type === "mutation" && !name.startsWith("reports.create"),
);

test.for(changes)("$name takes no field that it would ignore", ({ input }) => {
  expect(input.safeParse({ misspelt: true }).error?.issues).toContainEqual(
    expect.objectContaining({ code: "unrecognized_keys" }),
  );
});

test("a misspelt read_only makes no key, rather than one that can change everything", async () => {
  const { owner } = await team();
  expect(await owner.rest("POST", "/me/keys", { readonly: true })).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining('no field "readonly"') },
  });
  expect((await owner.api.account.keys.query()).keys).toHaveLength(1);
});
