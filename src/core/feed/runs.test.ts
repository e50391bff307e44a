import fc from "fast-check";
import { expect, test } from "vitest";
import { arePiecesOfWork } from "./pieces-of-work";
import { foldRuns, seriesKey } from "./runs";

const base = {
  agent_name: "a",
  report_type: "a.b",
  subject: null,
  title: "Up",
  status: "ok",
  standsAlone: false,
};
const newestFirst = (reports: object[]) =>
  reports.map((report, index) => ({ ...base, ...report, seq: reports.length - index }));
const sizes = (reports: object[]) => foldRuns(newestFirst(reports)).map((run) => run.length);
const times = (count: number, report = {}) => Array(count).fill(report);

test("three alike fold and two do not, whatever numbers their titles hold", () => {
  expect(sizes(times(2))).toEqual([1, 1]);
  expect(sizes(["9:59", "10:00", "1,204.5:01"].map((at) => ({ title: `Check at ${at}` })))).toEqual([3]);
});

test("an outage, a pinned report and a different title each keep their place", () => {
  expect(sizes([...times(5), ...times(4, { status: "error" }), ...times(3)])).toEqual([5, 4, 3]);
  expect(sizes([...times(3), { standsAlone: true }, ...times(3)])).toEqual([3, 1, 3]);
  expect(sizes([...times(300), { title: "Deployed" }, ...times(300)])).toEqual([300, 1, 300]);
});

test("a series that words each report afresh folds once it would fill the page, unless something is wrong", () => {
  const worded = (count: number, status = "ok") =>
    times(count).map((_, n) => ({ title: "a".repeat(n + 1), status }));
  expect(sizes(worded(20))).toHaveLength(20);
  expect(sizes(worded(21))).toEqual([21]);
  expect(sizes(worded(21, "error"))).toHaveLength(21);
});

test("every report is in one row, with only its neighbours of the same series and status", () => {
  const report = fc.record({
    subject: fc.constantFrom(null, "x", "y"),
    title: fc.constantFrom("Up", "Up", "Up 1", "Up 2", "Other"),
    status: fc.constantFrom("ok", "ok", "ok", "ok", "error"),
    standsAlone: fc.constantFrom(...times(12, false), true),
  });
  fc.assert(
    fc.property(fc.array(report, { maxLength: 200, size: "max" }), (sent) => {
      const reports = newestFirst(sent);
      const runs = foldRuns(reports);
      expect(runs.flat().sort((a, b) => b.seq - a.seq)).toEqual(reports);
      for (const run of runs.filter(({ length }) => length > 1)) {
        const between = reports.filter(
          (each) =>
            seriesKey(each) === seriesKey(run[0]) &&
            each.seq <= run[0].seq &&
            each.seq >= (run.at(-1)?.seq ?? 0),
        );
        expect(run).toEqual(between);
        expect(run.every((each) => each.status === run[0].status && !each.standsAlone)).toBe(true);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("pull requests are pieces of work, and shops are not", () => {
  const subjects = (titles: string[], report_count: number) =>
    titles.map((title, n) => ({ subject: `#${n}`, title, report_count }));
  expect(arePiecesOfWork(subjects(["Fix login", "Add export", "Drop cache"], 3))).toBe(true);
  expect(arePiecesOfWork(subjects(["Review of #0", "Review of #1"], 1))).toBe(true);
  expect(arePiecesOfWork(subjects(["Orders of #0", "Orders of #1"], 2))).toBe(false);
  expect(arePiecesOfWork(subjects(["Orders", "Orders", "Orders"], 1))).toBe(false);
  expect(arePiecesOfWork(subjects(["A quiet day", "Sales are up", "Stock is low"], 30))).toBe(false);
});
