import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { aReport, examples } from "#test/examples";
import { team } from "#test/server";
import { reportArgumentsSchema } from "@/core/report/schemas";
import { proceduresOf } from "@/server/api/procedures";
import { appRouter } from "@/server/api/root";

// The readers have property tests of their own. These go through the clients, to the database and back.

const runs = (count: number) => ({
  seed: 8,
  numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
  endOnFailure: true,
});
const PATIENCE = { timeout: 3_000_000 };

const EDGES = [
  ...[
    "",
    " ",
    "\0",
    "\ud800",
    "__proto__",
    "constructor",
    "%",
    "_",
    "*",
    '"',
    "'",
    "\\",
    "a*",
    "ops.*",
    ".*",
    "AND",
  ],
  ...["0", "-1", "1.5", "1e21", "1e999", "NaN", "2147483648", "9007199254740991", "99999999999999999999"],
  ...[
    "0000-01-01",
    "9999-12-31T23:59:59-23:59",
    "+275760-09-13",
    "2027-02-30",
    "2027-W53",
    "$1,204.50",
    "12%",
  ],
  ...["[]", "{}", "[null]", '["__proto__"]', "[1e99]", "$raw", "\u0000source", "csv", "xlsx", "desc", "東京"],
];
const text = fc.oneof(
  fc.constantFrom(...EDGES),
  fc
    .array(fc.constantFrom(...EDGES), { maxLength: 4 })
    .chain((parts) => fc.constantFrom(" ", ".", "_", ":").map((glue) => parts.join(glue))),
  fc.string({ unit: "binary" }),
  fc.date({ noInvalidDate: true }).map((date) => date.toISOString()),
);
const scalar = fc.oneof(
  { arbitrary: text, weight: 3 },
  fc.double(),
  fc.maxSafeInteger(),
  fc.nat(5),
  fc.constantFrom(null, true),
);
const key = fc.oneof(
  text,
  fc.constantFrom("rows", "columns", "tiles", "events", "value", "label", "ts", "markdown"),
);
const { value } = fc.letrec((again) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(again("value"), { maxLength: 5 }),
    fc.dictionary(key, again("value"), { maxKeys: 5 }),
  ),
}));

const someOf = (names: string[], of: fc.Arbitrary<unknown>) =>
  names.length ? fc.dictionary(fc.constantFrom(...names), of, { maxKeys: 2 }) : fc.constant({});

function expectNoFault({ status, text }: { status: number; text: string }) {
  expect(status, text).toBeLessThan(500);
  expect(text).not.toContain("INTERNAL_SERVER_ERROR");
}

const toolCall = (name: string, input: unknown) => ({
  jsonrpc: "2.0",
  id: 1,
  method: "tools/call",
  params: { name, arguments: input },
});

const fuzzed = () => team({ env: { DEBRIEF_RATE_LIMIT: "0" } });

test("any report is refused with a reason, or is filed and can be read in every way", PATIENCE, async () => {
  const { scout } = await fuzzed();
  const changes = someOf(Object.keys(reportArgumentsSchema.shape), fc.oneof(scalar, value));
  let filed = 0;

  await fc.assert(
    fc.asyncProperty(value, changes, async (payload, changed) => {
      const answer = await scout.rest("POST", "/reports", { ...aReport(), payload, ...changed });
      expectNoFault(answer);
      if (answer.status >= 400) return void expect(answer.body.message).toMatch(/\w/);

      filed++;
      const id = answer.body.report_id;
      const { series_id } = await scout.api.reports.summary.query({ id });
      const parts = ["", "/view", "/raw", "/changes", "/export?format=md"].map(
        (part) => `/reports/${id}${part}`,
      );
      for (const path of [...parts, `/series/${series_id}/trend`]) {
        expect((await scout.rest("GET", path)).status, path).toBe(200);
      }
      expectNoFault(await scout.rest("GET", `/reports/${id}/export?format=csv`));
    }),
    runs(100),
  );
  expect(filed).toBeGreaterThan(20);
});

test("no input to any query is a fault", PATIENCE, async () => {
  const { scout, admin } = await fuzzed();
  const { receipts } = await scout.api.reports.createMany.mutate({ reports: Object.values(examples) });
  const { series } = await admin.api.series.list.query();

  const calls = proceduresOf(appRouter).flatMap(({ name, type, input, rest }) => {
    const fields = Object.keys(z.toJSONSchema(input, { io: "input" }).properties ?? {});
    if (type !== "query" || fields.length === 0) return [];
    const ids = rest?.path.startsWith("/series")
      ? series.map(({ id }) => id)
      : receipts.map((each) => each.report_id);
    // Mostly valid, so that the odd value gets as far as its reader.
    const sent = fc
      .tuple(fc.constantFrom(...ids), someOf(fields, scalar))
      .map(([id, odd]): Record<string, unknown> => ({ id, name: "scout", format: "csv", ...odd }));
    const call = fc.record({ name: fc.constant(name), path: fc.constant(rest?.path), sent });
    return { arbitrary: call, weight: fields.length };
  });

  await fc.assert(
    fc.asyncProperty(fc.oneof(...calls), async ({ name, path, sent }) => {
      expectNoFault(await admin.rest("POST", `/trpc/${name}`, sent));
      const address = path?.replace(/\{(\w+)\}/g, (_, field) =>
        encodeURIComponent(String(sent[field]).toWellFormed()),
      );
      if (address)
        expectNoFault(
          await admin.rest("GET", `${address}?${new URLSearchParams(sent as Record<string, string>)}`),
        );
    }),
    runs(500),
  );
});

test("no damage to a request is a fault, at any transport", PATIENCE, async () => {
  const { url, scout } = await fuzzed();
  const requests = [
    ["/api/reports", examples.health],
    ["/api/reports/batch", { reports: [aReport(), aReport()] }],
    ["/api/trpc/reports.create", aReport()],
    ["/api/trpc/reports.create,reports.createMany?batch=1", [aReport(), { reports: [aReport()] }]],
    ["/mcp", toolCall("report", aReport())],
    ["/mcp", toolCall("report", JSON.stringify(aReport()))],
    ["/mcp", toolCall("list_reports", { hours: 1, limit: 5, cursor: "9", search: "report" })],
    ["/mcp", toolCall("get_trend", { report_type: "team.notes", metric: "Errors" })],
  ] as const;
  const scraps = fc.oneof(
    value.map((each) => JSON.stringify(each)),
    text,
    fc.constantFrom(..."{}[],:"),
  );

  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...requests), fc.nat(), scraps, async ([path, sound], place, scrap) => {
      const tokens = JSON.stringify(sound).match(/"[^"]*"|\d+|./g) ?? [];
      const body = tokens.with(place % tokens.length, scrap).join("");
      const response = await fetch(url + path, { method: "POST", headers: scout.headers, body });
      expectNoFault({ status: response.status, text: await response.text() });
    }),
    runs(500),
  );
});
