import fc from "fast-check";
import { expect, test } from "vitest";
import type { FeedEntry, FeedPage } from "@/core/feed/entry";
import { countArrivals } from "./entries";
import { type FeedSource, FeedStore } from "./store";

const entry = (seq: number, more = {}) =>
  ({
    report: { id: String(seq), cursor: String(seq) },
    day: String(Math.floor(seq / 40)),
    ...more,
  }) as FeedEntry;
const pageOf = (entries: FeedEntry[]): FeedPage => ({ entries, start_cursor: null, next_cursor: null });
const seqsOf = (store: FeedStore) => store.getState().entries.map(({ report }) => Number(report.cursor));
const sourceOf = (list: FeedSource["list"]) => ({ query: "", list }) as FeedSource;

/** Pages `stored()`, which is newest first, as `feed.list` does. */
const listOf =
  (stored: () => number[]): FeedSource["list"] =>
  async ({ cursor, limit = 50 }) => {
    const older = stored().filter((seq) => seq < Number(cursor ?? Infinity));
    return {
      entries: older.slice(0, limit).map((seq) => entry(seq)),
      start_cursor: cursor ?? (older[0] ? String(older[0] + 1) : null),
      next_cursor: older.length > limit ? String(older[limit - 1]) : null,
    };
  };

const steps = fc.array(
  fc.record({
    kind: fc.constantFrom("file", "delete", "delete unheard", "refresh", "load more", "reveal", "fail"),
    amount: fc.integer({ min: 1, max: 120 }),
    /** How far requests get before the next step, so that steps overlap. */
    ticks: fc.nat(20),
  }),
  { maxLength: 40, size: "max" },
);

test("whatever happens in whatever order, the feed ends up with every report, once and in order", async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (script) => {
      let stored: number[] = [];
      let filed = 0;
      let failures = 0;
      const store = new FeedStore("");
      store.open(
        sourceOf((paging) =>
          failures-- > 0 ? Promise.reject(new Error("down")) : listOf(() => stored)(paging),
        ),
      );

      for (const { kind, amount, ticks } of script) {
        if (kind === "file") stored = [...Array.from({ length: amount }, () => ++filed).reverse(), ...stored];
        if (kind.startsWith("delete")) {
          const gone = stored.splice(amount % 7, amount);
          if (kind === "delete") gone.forEach((seq) => store.noteDeleted(String(seq), "scout"));
          else store.markStale();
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
  const store = new FeedStore("");
  let answer: (page: FeedPage) => void = () => undefined;
  store.open(sourceOf(() => new Promise((resolve) => (answer = resolve))));
  const late = store.refresh();
  await new Promise((resolve) => setImmediate(resolve));

  store.open(sourceOf(listOf(() => [2])));
  await store.refresh();
  answer(pageOf([entry(9)]));
  await late;
  expect(store.getState()).toMatchObject({ entries: [entry(2)], arrivals: null, error: null });
});

test("reports that join a run are counted without the run", () => {
  const run = (seq: number, count: number) =>
    entry(seq, { series_id: "up", run: { count, oldest_cursor: "1" } });
  const brief = entry(500, { series_id: "brief" });
  expect(countArrivals(pageOf([run(503, 502), brief]), [brief, run(499, 499)])).toEqual({
    count: 3,
    hasMore: false,
  });
});
