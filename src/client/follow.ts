import { connect, type ClientOptions } from "./api";
import { openChangeNotifier } from "./change-notifier";
import type { ReportFilters, Summary } from "./types";

export interface FollowOptions extends Omit<ReportFilters, "limit"> {
  /** Ends the loop, without an error. */
  signal?: AbortSignal;
}

const PAGE = 200;

export async function* follow(
  options: ClientOptions,
  cursor: string,
  { signal, ...filters }: FollowOptions,
): AsyncGenerator<Summary, void> {
  // The first call gives up as any other does, so that a wrong address is an error and not a silence.
  let api = connect(options);
  const patient = connect({ ...options, retryForMs: Infinity });

  const notifier = openChangeNotifier(options);
  signal?.addEventListener("abort", notifier.close);
  try {
    while (!signal?.aborted) {
      const { reports } = await api.reports.list.query(
        { ...filters, after: cursor, limit: PAGE },
        { signal },
      );
      api = patient;
      for (const report of reports) {
        if (signal?.aborted) return;
        cursor = report.cursor;
        yield report;
      }
      if (reports.length < PAGE) await notifier.changed();
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener("abort", notifier.close);
    notifier.close();
  }
}
