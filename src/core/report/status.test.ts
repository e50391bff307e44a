import { expect, test } from "vitest";
import { readReport } from "./read";

const read = (fields: object, warnings: string[] = []) =>
  readReport(
    { report_type: "a.b", title: "T", payload: {}, ...fields },
    { agentName: "a", now: Date.UTC(2026, 11, 28) },
    warnings,
  );

test.each([
  [{ numFailedTests: 2, success: false }, "error"],
  [{ status: "FAILED: db down" }, "error"],
  [{ status: "timeout" }, "error"],
  [{ status: "TimedOut" }, "error"],
  [{ status: "aborted" }, "error"],
  [{ status: "not ok" }, "error"],
  [{ Status: "Build failed" }, "error"],
  [{ status: 503 }, "error"],
  [{ status: "completed", conclusion: "failure" }, "error"],
  [{ result: { ok: false } }, "error"],
  [{ exit_code: 2 }, "error"],
  [{ error: "Connection refused" }, "error"],
  ["F.\n\x1b[31m== 1 failed, 1 passed in 0.12s ==\x1b[0m\n", "error"],
  ["1..2\n# tests 2\n# pass 1\n# fail 1\n# skipped 0", "error"],
  [{ stdout: "Ran 4 tests in 0.1s\n\nFAILED (failures=2)" }, "error"],
  ["Tests run: 5, Failures: 0, Errors: 0", "ok"],
  ["test result: ok. 4 passed; 0 failed; 1 ignored", "ok"],
  ["Payments this week:\n- 3 failed\n- 90 went through", "ok"],
  ["Of their launches, 2 failed and 3 passed review.", "ok"],
  [{ status: { state: "failed" } }, "error"],
  ['{"step":"compile"}\n{"step":"finished","success":false}', "error"],
  [[{ success: true }, { success: false }], "ok"],
  [{ status: false }, "error"],
  [{ status: "Échec" }, "error"],
  [{ statusCode: 500, body: "" }, "error"],
  [{ result: "failed: disk full" }, "error"],
  [{ data: null, errors: [{ message: "Not authorised" }] }, "error"],
  [{ checked: 40, errors: [{ message: "Dead link" }] }, "ok"],
  [{ result: "failed: 0" }, "ok"],
  [{ conclusion: "cancelled" }, "warning"],
  [{ status: "Completed with errors" }, "warning"],
  [{ status: "partial", success: false }, "warning"],
  [{ status: "cancelled" }, "warning"],
  [{ status: "No errors found" }, "ok"],
  [{ status: "failed: 0, passed: 12" }, "ok"],
  [{ status: "Down 3% on last week" }, "ok"],
  [{ success: true, error: null, errors: 3, exit_code: 0 }, "ok"],
  [{ error: "none", success: 0.9 }, "ok"],
  [{ result: "Two of their launches failed" }, "ok"],
  [{ checks: [{ status: "failed" }], payment: { status: "failed" } }, "ok"],
])("a payload of %j has the status %s", (payload, status) => {
  expect(read({ payload }).status).toBe(status);
});

test("a status argument wins", () => {
  expect(read({ payload: { success: false }, status: "ok" }).status).toBe("ok");
});

test("a period in a zone that several places share keeps its date, and the sender is told", () => {
  const warnings: string[] = [];
  expect(read({ period_end: "2026-12-27 20:00 CST" }, warnings).period_end).toBe("2026-12-27");
  expect(warnings).toEqual([expect.stringContaining("CST does not name one time zone")]);
});
