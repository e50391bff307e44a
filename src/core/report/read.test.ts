import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aReport } from "#test/examples";
import { wrapPayloads } from "@/core/json/envelope";
import { Refusal } from "@/core/refusal";
import { readReport } from "./read";

const sender = { agentName: "scout", now: Date.parse("2027-01-02T12:00:00Z") };

function read(changes: object) {
  const warnings: string[] = [];
  return { ...readReport({ ...aReport(), ...changes }, sender, warnings), warnings };
}

/** As a transport reads a large or untidy request. */
function readWrapped(payloadSource: string) {
  return read(JSON.parse(wrapPayloads(`{"payload": ${payloadSource}}`)));
}

const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);

test("a tidy report earns no warning", () => {
  expect(read({ period_start: "2026-12-21", period_end: "2026-12-27", status: "ok" }).warnings).toEqual([]);
});

test.for([
  [{ report_type: " Ops . Daily  Health " }, { report_type: "ops.daily_health" }],
  [{ status: "❌ Failed" }, { status: "error" }],
  [{ status: "Partial success" }, { status: "warning" }],
  [{ payload: { status: "DEGRADED" } }, { status: "warning" }],
  [{ payload: { status: "shipped" } }, { status: "ok" }],
  [{ payload: { status: "down" }, status: "ok" }, { status: "ok" }],
  [{ payload: { display_hint: "Table" } }, { display_hint: "table" }],
  [{ payload: { display_hint: "table" }, display_hint: "chart" }, { display_hint: "chart" }],
  [
    { schema_version: "v2", subject: 42 },
    { schema_version: 2, subject: "42" },
  ],
  [
    { subject: "  ", status: null, display_hint: "" },
    { subject: null, status: "ok", display_hint: null },
  ],
  [{ subject: "Cafe\u0301" }, { subject: "Café" }],
  [{ title: "Cut \ud83d\u0000 short\n" }, { title: "Cut \ufffd short" }],
  [{ period_start: "2026-12-27T09:00:00Z", period_end: "2026-12-27" }, { period_end: "2026-12-27" }],
] as const)("%j reads as %j", ([sent, expected]) => {
  expect(read(sent)).toMatchObject(expected);
});

test.for([
  [{ report_type: "daily_brief" }, 'report_type "daily_brief" needs a namespace. Try "scout.daily_brief".'],
  [{ report_type: "ops/health" }, 'Try "ops.health"'],
  [{ report_type: "ops..health" }, "between single dots"],
  [{ report_type: `ops.${"x".repeat(125)}` }, "128"],
  [{ title: " " }, "title is required"],
  [{ title: { text: "Hi" } }, "title must be text"],
  [{ payload: undefined }, "payload is required"],
  [{ status: "maybe" }, 'status "maybe"'],
  [{ schema_version: 1.5 }, "schema_version"],
  [{ schema_version: 2 ** 31 }, "schema_version"],
  [{ subject: "x".repeat(129) }, "subject is longer"],
  [{ period_start: {} }, "period_start"],
] as const)("%j is refused with %j", ([sent, message]) => {
  expect(() => read(sent)).toThrow(message);
});

test("a long title is cut between characters, with a warning", () => {
  expect(read({ title: "🙂".repeat(300) })).toMatchObject({ title: "🙂".repeat(300), warnings: [] });
  expect(read({ title: "🙂".repeat(301) })).toMatchObject({
    title: `${"🙂".repeat(299)}…`,
    warnings: [expect.stringContaining("cut")],
  });
});

test.for([
  ["2027-03-01", "in the future"],
  ["2026-01-02", "Check the year"],
])("a period of %s is questioned", ([period_end, warning]) => {
  expect(read({ period_end }).warnings).toEqual([expect.stringContaining(warning as string)]);
});

describe("a payload", () => {
  test.for([
    "[INFO] all done",
    "[1] A footnote",
    "[2026-12-01] Deployed",
    "[[Wiki link]]",
    "[docs](https://a.example)",
    "{name} is missing",
    "1.10",
  ])("that is the prose %j stays prose", (payload) =>
    expect(read({ payload })).toMatchObject({ payload, warnings: [] }),
  );

  test.for(['{"a": 1', "{'a': 1}", "{a: 1}", '[{"a": 1},', "[1, 2", '["a"', "{", '{"a": 1,}'])(
    "that is the broken JSON %j is refused",
    (payload) => expect(() => read({ payload })).toThrow("payload opens like JSON"),
  );

  test("keeps every digit, and stores what is not a number as null", () => {
    const { payload, warnings } = readWrapped(
      '[NaN, -Infinity, "NaN", 9007199254740991, -9007199254740993, 1e999, 0.1234567890123456]',
    );
    expect(payload).toEqual([
      null,
      null,
      "NaN",
      9007199254740991,
      "-9007199254740993",
      "1e999",
      0.1234567890123456,
    ]);
    expect(warnings).toHaveLength(2);
  });

  test("may be 64 levels deep, and no more", () => {
    expect(JSON.stringify(readWrapped(nested(64)).payload)).toBe(nested(64));
    expect(() => readWrapped(nested(65))).toThrow("64 levels");
    expect(() => readWrapped(nested(100_000))).toThrow("64 levels");
  });

  test("is the same whether or not a transport left it as text", () => {
    const containers = fc.oneof(
      fc.array(fc.jsonValue()),
      fc.dictionary(fc.constantFrom("payload", "__proto__", "\0source", "a"), fc.jsonValue()),
    );
    fc.assert(
      fc.property(containers, fc.constantFrom(0, 2), (value, indent) => {
        const { payload, warnings } = readWrapped(JSON.stringify(value, null, indent));
        fc.pre(!warnings.some((warning) => warning.includes("too large")));
        expect(JSON.stringify(payload)).toBe(JSON.stringify(value));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

test("whatever the arguments hold, the result is a report or a refusal", () => {
  const names = [
    "report_type",
    "title",
    "payload",
    "subject",
    "status",
    "display_hint",
    "schema_version",
    "period_start",
    "period_end",
    "idempotency_key",
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(...names),
      fc.oneof(fc.jsonValue(), fc.string({ unit: "binary" })),
      (name, value) => {
        try {
          expect(read({ [name]: value }).title.isWellFormed()).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
          expect((error as Refusal).message).toContain(name);
        }
      },
    ),
    { seed: 1, numRuns: 2000 },
  );
});
