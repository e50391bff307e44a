import { expect, test } from "vitest";
import { inPeoplesWords } from "./failures";

test.each([
  ["every_seconds must be at least 1.", "The interval must be at least 1 second."],
  ["grace_seconds must be at most 34560000.", "The grace must be at most 13 months."],
  ["url cannot be used. It is not public.", "The URL cannot be used. It is not public."],
  [
    "name must not be empty. new_password is too short.",
    "The name must not be empty. The new password is too short.",
  ],
  ["numbers.0.label must not be empty.", "The label must not be empty."],
  ["report_types.2: Invalid input.", "The list of report types: Invalid input."],
  ["name@example.com is already here.", "name@example.com is already here."],
  ["night_watch is not shared.", "night_watch is not shared."],
])("a person reads %j as %j", (message, worded) => {
  const fields = ["every_seconds", "grace_seconds", "url", "name", "new_password", "numbers", "report_types"];
  expect(inPeoplesWords(message, Object.fromEntries(fields.map((field) => [field, ""])))).toBe(worded);
});
