import type { Summary } from "@/core/report/schemas";

export interface ReportPage {
  reports: Summary[];
  next_cursor: string | null;
}

/** `reports.list`, with a feed's filters already given. */
export type List = (paging: { cursor?: string; limit?: number }) => Promise<ReportPage>;

export interface FeedState extends ReportPage {
  /** Newer reports, held back until `reveal`. A cursor here means that more lie between them and the rest. */
  arrivals: ReportPage | null;
  /** While this is set, `reports` are those of the filters before. */
  isLoading: boolean;
  error: Error | null;
}

const NOTHING: ReportPage = { reports: [], next_cursor: null };
const LARGEST_PAGE = 200;
/** A feed that is left open drops its oldest rows past this many. Scrolling brings them back. */
const MOST_ROWS = 300;
const MOST_DELETIONS = 10_000;

const seqOf = (report: Summary): number => Number(report.cursor);

/**
 * The rows of a live feed. A query cache would refetch every loaded page at each arrival, and shift rows under
 * the reader; this asks only for the newest page, and adds to the top only when told to.
 */
export class FeedStore {
  private state: FeedState;
  private list?: List;
  private readonly listeners = new Set<() => void>();
  private readonly deleted = new Set<string>();
  private isInDoubt = true;
  private queue = Promise.resolve();

  /** `first` answers the first filters that it is opened with. */
  constructor(first?: ReportPage) {
    this.state = { ...(first ?? NOTHING), arrivals: null, isLoading: !first, error: null };
  }

  getState = (): FeedState => this.state;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Takes up a set of filters. Answers to any earlier set are ignored from here on. */
  open(list: List): void {
    if (this.list) this.set({ isLoading: true, arrivals: null, error: null });
    this.list = list;
    this.queue = Promise.resolve();
  }

  /** Takes effect at the next refresh. */
  noteDeleted(id: string): void {
    if (this.deleted.size < MOST_DELETIONS) this.deleted.add(id);
    else this.doubt();
  }

  /** Events were missed, so the next refresh checks every row. */
  doubt = (): void => {
    this.isInDoubt = true;
  };

  refresh = (): Promise<void> =>
    this.inTurn(async (list) => {
      this.dropDeleted();
      if (this.isInDoubt) await this.reread(list);

      const newest = await list({});
      const [top] = this.state.reports;
      if (!top || this.state.isLoading) return { ...newest, arrivals: null, isLoading: false };

      const reports = newest.reports.filter((report) => seqOf(report) > seqOf(top));
      const next_cursor = reports.length === newest.reports.length ? newest.next_cursor : null;
      return { arrivals: reports.length > 0 ? { reports, next_cursor } : null };
    });

  loadMore = (): Promise<void> =>
    this.inTurn(async (list) => {
      const cursor = this.state.next_cursor;
      if (cursor === null) return {};
      const { reports, next_cursor } = await list({ cursor });
      return cursor === this.state.next_cursor
        ? { reports: [...this.state.reports, ...reports], next_cursor }
        : {};
    });

  reveal = (): void => {
    const { arrivals, reports, next_cursor } = this.state;
    if (!arrivals) return;
    if (arrivals.next_cursor !== null) return this.set({ ...arrivals, arrivals: null });

    const all = [...arrivals.reports, ...reports];
    const last = all.length > MOST_ROWS ? all[MOST_ROWS - 1] : undefined;
    this.set({ reports: all.slice(0, MOST_ROWS), next_cursor: last?.cursor ?? next_cursor, arrivals: null });
  };

  private dropDeleted(): void {
    if (this.deleted.size === 0) return;
    const { reports, arrivals } = this.state;
    const isKept = ({ id }: Summary): boolean => !this.deleted.has(id);
    this.set({
      reports: reports.filter(isKept),
      arrivals: arrivals && { ...arrivals, reports: arrivals.reports.filter(isKept) },
    });
    this.deleted.clear();
  }

  /** Reads as many rows again, from the same top row. */
  private async reread(list: List): Promise<void> {
    const { reports: before, isLoading } = this.state;
    this.isInDoubt = false;
    if (!before[0] || isLoading) return;
    this.set({ arrivals: null });

    const reports: Summary[] = [];
    let cursor: string | null = String(seqOf(before[0]) + 1);
    while (cursor !== null && reports.length < before.length) {
      const page = await list({ cursor, limit: Math.min(LARGEST_PAGE, before.length - reports.length) });
      reports.push(...page.reports);
      cursor = page.next_cursor;
    }
    this.set({ reports, next_cursor: cursor });
  }

  /** One request at a time, so that an older answer never overwrites a newer one, or undoes a deletion. */
  private inTurn(work: (list: List) => Promise<Partial<FeedState>>): Promise<void> {
    const { list } = this;
    const isCurrent = (): boolean => list === this.list;
    const listIfCurrent: List = async (paging) => {
      const page = await list?.(paging);
      if (!page || !isCurrent()) throw new Error("The filters have changed.");
      return page;
    };

    return (this.queue = this.queue.then(async () => {
      try {
        if (list && isCurrent()) this.set({ ...(await work(listIfCurrent)), error: null });
      } catch (error) {
        if (!isCurrent()) return;
        this.doubt();
        this.set({ ...(this.state.isLoading && NOTHING), isLoading: false, error: error as Error });
      }
    }));
  }

  private set(changes: Partial<FeedState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}
