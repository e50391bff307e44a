import fc from "fast-check";
import { expect, test } from "vitest";
import type { Summary } from "@/core/report/schemas";
import { FeedStore, type List, type ReportPage } from "./store";

const summary = (seq: number) => ({ id: String(seq), cursor: String(seq) }) as Summary;
const seqsOf = (store: FeedStore) => store.getState().reports.map((report) => Number(report.cursor));

/** Pages `stored()`, which is newest first, as `reports.list` does. */
const listOf =
  (stored: () => number[]): List =>
  async ({ cursor, limit = 50 }) => {
    const older = stored().filter((seq) => seq < Number(cursor ?? Infinity));
    const reports = older.slice(0, limit).map(summary);
    return { reports, next_cursor: older.length > limit ? (reports.at(-1)?.cursor ?? null) : null };
  };

const steps = fc.array(
  fc.record({
    kind: fc.constantFrom("file", "delete", "delete unheard", "refresh", "load more", "reveal", "fail"),
    amount: fc.integer({ min: 1, max: 120 }),
    /** How far requests get before the next step, so that steps overlap. */
    ticks: fc.nat(12),
  }),
  { maxLength: 40, size: "max" },
);

test("whatever happens in whatever order, the feed ends up with every report, once and in order", async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (script) => {
      let stored: number[] = [];
      let filed = 0;
      let failures = 0;
      const store = new FeedStore();
      store.open((paging) =>
        failures-- > 0 ? Promise.reject(new Error("down")) : listOf(() => stored)(paging),
      );

      for (const { kind, amount, ticks } of script) {
        if (kind === "file") stored = [...Array.from({ length: amount }, () => ++filed).reverse(), ...stored];
        if (kind.startsWith("delete")) {
          const gone = stored.splice(amount % 7, amount);
          if (kind === "delete") gone.forEach((seq) => store.noteDeleted(String(seq)));
          else store.doubt();
        }
        if (kind === "refresh") void store.refresh();
        if (kind === "load more") void store.loadMore();
        if (kind === "reveal") store.reveal();
        if (kind === "fail") failures = 1;
        for (let tick = 0; tick < ticks; tick++) await Promise.resolve();
      }

      failures = 0;
      await store.refresh();
      store.reveal();
      while (store.getState().next_cursor !== null) await store.loadMore();
      expect(seqsOf(store)).toEqual(stored);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a late answer to earlier filters is ignored", async () => {
  const store = new FeedStore();
  let answer: (page: ReportPage) => void = () => undefined;
  store.open(() => new Promise((resolve) => (answer = resolve)));
  const late = store.refresh();
  await new Promise((resolve) => setImmediate(resolve));

  store.open(listOf(() => [2]));
  await store.refresh();
  answer({ reports: [summary(9)], next_cursor: null });
  await late;
  expect(store.getState()).toMatchObject({ reports: [summary(2)], arrivals: null, error: null });
});
