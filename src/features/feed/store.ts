import type { FeedEntry, FeedPage } from "@/core/feed/entry";
import type { Summary } from "@/core/report/schemas";
import { countArrivals, keyOf, seqOf, withArrivals } from "./entries";

interface Paging {
  cursor?: string;
  limit?: number;
}

export interface RunPage {
  reports: Summary[];
  next_cursor: string | null;
}

/** The server's answers for one set of filters. */
export interface FeedSource {
  /** The filters, as a query string. */
  query: string;
  list: (paging: Paging) => Promise<FeedPage>;
  run: (entry: FeedEntry, paging: Paging) => Promise<RunPage>;
}

/** How much of a feed is shown: enough to read the same rows again. */
export interface Extent {
  start_cursor: string | null;
  count: number;
  /** How many reports each open run shows, by its key. */
  runs: Record<string, number>;
}

export interface FeedState extends FeedPage {
  /** The filters that the rows answer. While others load, these are the ones before. */
  query: string | null;
  /** The earlier reports of each open run, by its key. */
  runs: Record<string, RunPage>;
  /** By series, the seq of the newest report that was opened from this feed. */
  readUpTo: Record<string, number>;
  /** The newest page, while it has reports that are held back until `reveal`. */
  arrivals: FeedPage | null;
  isLoading: boolean;
  error: Error | null;
}

const NOTHING = { entries: [], start_cursor: null, next_cursor: null, runs: {} };
const LARGEST_PAGE = 200;
const RUN_PAGE = 20;

export function extentOf({ start_cursor, entries, runs }: FeedState): Extent {
  const counts = Object.entries(runs).map(([key, { reports }]) => [key, reports.length] as const);
  return { start_cursor, count: entries.length, runs: Object.fromEntries(counts) };
}

/**
 * The rows of a live feed. A query cache would refetch every loaded page at each arrival, and shift rows under
 * the reader; this asks only for the newest page, and shows it only when told to.
 */
export class FeedStore {
  private state: FeedState;
  private source?: FeedSource;
  private returnTo?: Extent;
  private readonly listeners = new Set<() => void>();
  private isStale = true;
  private pending = 0;
  private queue = Promise.resolve();

  /** `first` answers `query`, which are the first filters that it is opened with. */
  constructor(query: string, first?: FeedPage) {
    const shown = first ? { ...first, query } : { query: null };
    this.state = { ...NOTHING, ...shown, readUpTo: {}, arrivals: null, isLoading: !first, error: null };
  }

  getState = (): FeedState => this.state;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Takes up a set of filters, from the top or as they were left. Answers to any earlier set are ignored. */
  open(source: FeedSource, returnTo?: Extent): void {
    if (this.source ?? returnTo) this.set({ isLoading: true, arrivals: null, error: null });
    this.source = source;
    this.returnTo = returnTo;
    this.queue = Promise.resolve();
  }

  /** Takes effect at the next refresh. A run does not list its reports, so any of its agent's may be in it. */
  noteDeleted(id: string, agent: string): void {
    const mayHold = ({ report, run }: FeedEntry): boolean =>
      run ? report.agent_name === agent : report.id === id;
    // A page that is on its way may hold it too.
    const { entries, arrivals } = this.state;
    if (this.pending > 0 || [...entries, ...(arrivals?.entries ?? [])].some(mayHold)) this.markStale();
  }

  /** Marks a report as read, with all that its series filed before it, as opening it does on the server. */
  noteRead(id: string): void {
    const { readUpTo } = this.state;
    const { entry, report } = findReport(this.state, id) ?? {};
    if (entry?.series_id && report && seqOf(report) > (readUpTo[entry.series_id] ?? 0))
      this.set({ readUpTo: { ...readUpTo, [entry.series_id]: seqOf(report) } });
  }

  /** The rows may be out of date, so the next refresh checks every one. */
  markStale = (): void => {
    this.isStale = true;
  };

  refresh = (): Promise<void> =>
    this.enqueue(async (source) => {
      const { isLoading, entries } = this.state;
      const shown = isLoading ? this.returnTo : this.isStale && entries.length > 0 && extentOf(this.state);
      this.isStale = false;
      const loaded = { query: source.query, arrivals: null, isLoading: false };
      if (shown) this.set({ ...(await readExtent(source, shown)), ...loaded });

      const newest = await source.list({});
      const { state } = this;
      if (state.isLoading || state.entries.length === 0) return { ...newest, runs: {}, ...loaded };
      return { arrivals: countArrivals(newest, state.entries).count > 0 ? newest : null };
    });

  loadMore = (): Promise<void> =>
    this.enqueue(async ({ list }) => {
      const { next_cursor: cursor, entries: shown } = this.state;
      if (cursor === null) return {};
      const { entries, next_cursor } = await list({ cursor });
      return shown === this.state.entries ? { entries: [...shown, ...entries], next_cursor } : {};
    });

  /** Opens a run, or shows more of an open one. */
  loadRun = (key: string): Promise<void> =>
    this.enqueue(async ({ run }) => {
      const { entries, runs } = this.state;
      const [entry, shown] = [entries.find((each) => keyOf(each) === key), runs[key]];
      if (!entry?.run || shown?.next_cursor === null) return {};
      const page = await run(entry, shown ? { cursor: shown.next_cursor } : { limit: RUN_PAGE });
      if (entries !== this.state.entries || shown !== this.state.runs[key]) return {};
      const reports = [...(shown?.reports ?? []), ...page.reports];
      return { runs: { ...this.state.runs, [key]: { ...page, reports } } };
    });

  closeRun = (key: string): void => {
    const { [key]: _closed, ...runs } = this.state.runs;
    this.set({ runs });
  };

  reveal = (): void => {
    const { arrivals } = this.state;
    if (arrivals) this.set({ ...withArrivals(arrivals, this.state), runs: {}, arrivals: null });
  };

  /** One request at a time, so that an older answer never overwrites a newer one, or undoes a deletion. */
  private enqueue(work: (source: FeedSource) => Promise<Partial<FeedState>>): Promise<void> {
    const { source } = this;
    if (!source) return this.queue;
    const isCurrent = (): boolean => source === this.source;
    function ifCurrent<Page>(page: Page): Page {
      if (!isCurrent()) throw new Error("The filters have changed.");
      return page;
    }
    const guarded: FeedSource = {
      query: source.query,
      list: (paging) => source.list(paging).then(ifCurrent),
      run: (entry, paging) => source.run(entry, paging).then(ifCurrent),
    };

    this.pending++;
    return (this.queue = this.queue.then(async () => {
      try {
        if (isCurrent()) this.set({ ...ifCurrent(await work(guarded)), error: null });
      } catch (error) {
        if (!isCurrent()) return;
        this.markStale();
        const failed = { query: source.query, isLoading: false, error: error as Error };
        this.set({ ...(this.state.isLoading && NOTHING), ...failed });
      } finally {
        this.pending--;
      }
    }));
  }

  private set(changes: Partial<FeedState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}

/** A report that is shown, in a row of its own or in an open run. */
export function findReport(
  { entries, runs }: FeedState,
  id: string | null,
): { entry: FeedEntry; report: Summary } | undefined {
  for (const entry of entries) {
    const report = [entry.report, ...(runs[keyOf(entry)]?.reports ?? [])].find((each) => each.id === id);
    if (report) return { entry, report };
  }
  return undefined;
}

async function readExtent(source: FeedSource, extent: Extent): Promise<FeedPage & Pick<FeedState, "runs">> {
  const { start_cursor, count } = extent;
  const { items: entries, next_cursor } = await readAsMany(count, start_cursor, async (paging) => {
    const page = await source.list(paging);
    return [page.entries, page.next_cursor];
  });

  const runs: FeedState["runs"] = {};
  for (const entry of entries) {
    const shown = entry.run && extent.runs[keyOf(entry)];
    if (!shown) continue;
    const run = await readAsMany(shown, null, async (paging) => {
      const page = await source.run(entry, paging);
      return [page.reports, page.next_cursor];
    });
    runs[keyOf(entry)] = { reports: run.items, next_cursor: run.next_cursor };
  }
  return { entries, start_cursor, next_cursor, runs };
}

async function readAsMany<Item>(
  count: number,
  from: string | null,
  read: (paging: Paging) => Promise<[Item[], next: string | null]>,
): Promise<{ items: Item[]; next_cursor: string | null }> {
  const items: Item[] = [];
  let cursor = from;
  do {
    const [page, next] = await read({
      cursor: cursor ?? undefined,
      limit: Math.min(LARGEST_PAGE, count - items.length),
    });
    items.push(...page);
    cursor = next;
  } while (cursor !== null && items.length < count);
  return { items, next_cursor: cursor };
}
