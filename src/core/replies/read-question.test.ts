import { expect, test } from "vitest";
import { readQuestion } from "./read-question";

const NOW = Date.parse("2027-01-04T09:00:00Z");

function read(sent) {
  const warnings: string[] = [];
  return { asked: readQuestion({ question: "Pay it?", ...sent }, NOW, warnings), warnings };
}

test.for([
  [["Approve", "Reject"]],
  [[" Approve ", "", null, "Reject", "Approve"]],
  [[{ label: "Approve", value: "yes" }, { text: "Reject" }]],
  ['["Approve", "Reject"]'],
  ["['Approve', 'Reject']"],
  ["[Approve, Reject]"],
  ['"Approve", "Reject"'],
  ["Approve, Reject"],
  ["Approve,Reject,"],
  ["Approve | Reject"],
  ["Approve; Reject"],
  ["Approve/Reject"],
  ["Approve / Reject"],
  ["Approve or Reject"],
  ["- Approve\n- Reject\n"],
  ["1. Approve\r\n2) Reject"],
])("options sent as %j are two choices", ([options]) => {
  const { asked, warnings } = read({ options });
  expect(asked?.options).toEqual(["Approve", "Reject"]);
  expect(warnings).toHaveLength(typeof options === "string" ? 1 : 0);
});

test("options that differ only in case are one, and the receipt says so", () => {
  const { asked, warnings } = read({ options: ["Approve", "Reject", "approve"] });
  expect(asked?.options).toEqual(["Approve", "Reject"]);
  expect(warnings).toEqual([expect.stringContaining("only in case")]);
});

test.for([
  ["Pay $1,200, Pay half, or Hold", ["Pay $1,200", "Pay half", "Hold"]],
  ["Yes, pay it | No, hold it", ["Yes, pay it", "No, hold it"]],
  ["Yes, pay it / No, hold it", ["Yes, pay it", "No, hold it"]],
  [`['Yes, pay', "Don't pay"]`, ["Yes, pay", "Don't pay"]],
  ["Open https://example.com/a/b", ["Open https://example.com/a/b"]],
  ["Yes/No/Später", ["Yes", "No", "Später"]],
  ["1,2,3", ["1", "2", "3"]],
  ["[]", []],
  [
    [1, true, "Yes, or no"],
    ["1", "true", "Yes, or no"],
  ],
])("options sent as %j keep each choice whole", ([options, expected]) => {
  expect(read({ options }).asked?.options).toEqual(expected);
});

test.for([
  ["2027-01-05T17:00:00+01:00", "2027-01-05T16:00:00.000Z", 0],
  ["5 Jan 2027 5pm EST", "2027-01-05T22:00:00.000Z", 0],
  [1799168400, "2027-01-05T17:00:00.000Z", 0],
  ["2h", "2027-01-04T11:00:00.000Z", 0],
  ["in 30 minutes", "2027-01-04T09:30:00.000Z", 0],
  ["Within an hour", "2027-01-04T10:00:00.000Z", 0],
  ["3 Days from now", "2027-01-07T09:00:00.000Z", 0],
  ["1h 30m", "2027-01-04T10:30:00.000Z", 0],
  ["PT45M", "2027-01-04T09:45:00.000Z", 0],
  ["2027-01-04", "2027-01-04T23:59:59.999Z", 1],
  ["2027-01-05 17:00", "2027-01-05T17:00:00.000Z", 1],
  ["EOD", "2027-01-04T23:59:59.999Z", 1],
  ["tomorrow at 5pm", "2027-01-05T17:00:00.000Z", 1],
])("answer_by %j is %s", ([answer_by, expected, warningCount]) => {
  const { asked, warnings } = read({ answer_by });
  expect(asked?.answer_by).toBe(expected);
  expect(warnings).toHaveLength(warningCount as number);
});

test.for([
  [{ answer_by: "soon" }, /answer_by "soon" is not a time/],
  [{ answer_by: 3600 }, /answer_by 3600 is not a time/],
  [{ answer_by: "03/04/2027" }, /reads two ways/],
  [{ answer_by: "2027-01-05 17:00 CST" }, /does not name one time zone/],
  [{ options: [..."abcdefghijk"] }, /options holds 11/],
  [{ options: ["x".repeat(201)] }, /longer than 200/],
  [{ options: '["Approve", "Rej' }, /cannot be read/],
  [{ options: [["a"]] }, /cannot be read/],
  [{ question: "x".repeat(1001) }, /longer than 1,000/],
  [{ question: ["a", "b"] }, /question must be text/],
])("%j is refused with its cause", ([sent, message]) => {
  expect(() => read(sent)).toThrow(message as RegExp);
});

test("arguments that a model filled with nothing ask nothing", () => {
  for (const question of ["", " ", null, "none", "N/A", false])
    expect(read({ question, options: [], answer_by: "" })).toEqual({ asked: null, warnings: [] });
  expect(read({ question: null, options: ["a"] })).toEqual({
    asked: null,
    warnings: [expect.stringContaining("Nothing was asked")],
  });
});

test("a question may hold its own options and deadline", () => {
  expect(read({ question: { text: "Ship\0 it?", options: ["Yes"], answer_by: "1d" } }).asked).toEqual({
    text: "Ship  it?",
    options: ["Yes"],
    answer_by: "2027-01-05T09:00:00.000Z",
  });
});
