import { isTRPCClientError, type TRPCClientError } from "@trpc/client";
import type { AppRouter } from "@/server/api/root";
import { connect, type Api, type ClientOptions } from "./api";
import { ask, type AskOptions, type Outcome } from "./ask";
import { follow, type FollowOptions } from "./follow";
import type { Inputs, NewReport, Receipt, Report, ReportFilters, Summary } from "./types";

// The entry point of the `debrief-client` package.
export type { AppRouter, AskOptions, ClientOptions, FollowOptions, Outcome };
export type { Inputs, NewReport, Outputs, Receipt, Reply, Report, ReportFilters, Summary } from "./types";

type Filed = Inputs["reports"]["create"];

export interface DebriefClient {
  /** Every procedure, with retries and idempotency keys. */
  api: Api;
  /** Files a report, once however often it has to be sent. */
  report(report: NewReport): Promise<Receipt>;
  /** Files up to 1,000 reports: all or none. */
  reportMany(reports: NewReport[]): Promise<Receipt[]>;
  /**
   * Files a report with a question, and waits for its outcome however long that takes, across restarts of the server.
   * Only an outcome of kind `answer` is a decision.
   */
  ask(report: NewReport & { question: string }, options?: AskOptions): Promise<Outcome>;
  getReport(id: string): Promise<Report>;
  /** Every report that matches, newest first. `limit` is the size of each page fetched. */
  listReports(filters?: ReportFilters): AsyncGenerator<Summary, void>;
  /**
   * Every report after the cursor, in the order filed: first those missed, then live, across reconnects.
   * Store each report's `cursor` to resume from it. With none, it starts at the beginning.
   */
  follow(cursor?: string | null, options?: FollowOptions): AsyncGenerator<Summary, void>;
}

export function createDebriefClient({ url, key, ...retry }: ClientOptions): DebriefClient {
  if (!URL.canParse(url) || !/^https?:/i.test(url))
    throw new TypeError("url must be Debrief's address, such as https://debrief.example.com.");
  // Checked here, because a header that cannot be sent is an error that repeats the key.
  if (!/^\s*[!-~]+\s*$/.test(key ?? ""))
    throw new TypeError("key must be an agent's key or a personal key, which starts with dbf_.");

  const options = { url, key: key.trim(), ...retry };
  const api = connect(options);
  return {
    api,
    report: (report) => api.reports.create.mutate(report as Filed),
    reportMany: async (reports) =>
      (await api.reports.createMany.mutate({ reports: reports as Filed[] })).receipts,
    ask: (report, askOptions = {}) => ask(options, report, askOptions),
    getReport: (id) => api.reports.get.query({ id }),
    listReports: (filters) =>
      paginate(
        (cursor) => api.reports.list.query({ ...filters, cursor }),
        (page) => page.reports,
      ),
    follow: (cursor, followOptions = {}) => follow(options, cursor || "0", followOptions),
  };
}

/** The items of any list that has a `next_cursor`, fetched a page at a time as they are needed. */
export async function* paginate<Page extends { next_cursor: string | null }, Item>(
  fetchPage: (cursor: string | undefined) => Promise<Page>,
  itemsOf: (page: Page) => Item[],
): AsyncGenerator<Item, void> {
  let cursor: string | undefined;
  do {
    const page = await fetchPage(cursor);
    yield* itemsOf(page);
    cursor = page.next_cursor ?? undefined;
  } while (cursor !== undefined);
}

/** Whether a call threw this. If the server refused the call, `data.code` says why; a network fault has no `data`. */
export function isDebriefError(error: unknown): error is TRPCClientError<AppRouter> {
  return isTRPCClientError<AppRouter>(error);
}
