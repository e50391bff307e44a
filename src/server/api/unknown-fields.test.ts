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

test.for([
  ["agent", "Did you mean agent_name?"],
  ["reportType", "Did you mean report_type?"],
  ["limt", "Did you mean limit?"],
  ["q", "Did you mean search?"],
])("a filter sent as %s is refused, rather than listing everything", async ([name, advice]) => {
  const { scout } = await team();
  const refusal = { code: "BAD_REQUEST", message: expect.stringContaining(advice) };

  expect((await scout.rest("GET", `/reports?${name}=x`)).body).toEqual(refusal);
  expect((await scout.tool("list_reports", { [name]: "x" })).body).toEqual(refusal);
});

test("a query string takes no stranger but a cache breaker, and a tool takes what its client adds", async () => {
  const { scout } = await team();

  expect((await scout.rest("GET", "/reports?colour=red")).body.message).toMatch(
    /"colour". It takes .*status/,
  );
  expect((await scout.rest("GET", "/reports?_=1700000000")).status).toBe(200);
  expect((await scout.tool("list_reports", { toolCallId: "7", agent: null })).body.reports).toEqual([]);
});

test("a tool that reads says which filter it ignored", async () => {
  const { scout } = await team();
  const warningsFor = async (sent: object) => (await scout.tool("list_reports", sent)).body.warnings;

  expect(await warningsFor({ colour: "red" })).toEqual([
    expect.stringMatching(/^Ignored "colour". .*status/),
  ]);
  expect(await warningsFor({ status: "ok", colour: null })).toBeUndefined();
});
