import { sourceTextOf } from "@/core/json/envelope";
import { isJsonObject } from "@/core/json/value";
import { jsonSize } from "@/core/view/json-size";
import type { Context } from "@/server/services/context";
import { inRuns } from "@/server/services/workload/in-runs";
import { MEDIUM_BYTES, runTask, SLIGHT_BYTES, workOfFiling } from "@/server/services/workload/run";
import type { FilingRequest, PreparedReport } from "./prepare";

/** Even in a worker a part must be small, since what it derives is copied back on the main thread. */
const PART_BYTES = { here: MEDIUM_BYTES, inWorker: 128 * 1024 };
/** An empty report takes as long to prepare as this much of a payload. */
const BYTES_A_REPORT = 256;
/** About 200,000 search terms. */
const TERM_CHARACTERS_A_REQUEST = 1_400_000;

/** A title or any other argument can be as long as a payload, and takes as long to tidy. */
const textOf = (argument: unknown): string | undefined =>
  typeof argument === "string" ? argument : sourceTextOf(argument);

/** Prepares a request's reports a few at a time, so that other requests are served in between. */
export async function prepareInParts(ctx: Context, request: FilingRequest): Promise<PreparedReport[]> {
  let unparsed = 0;
  const sized = request.reports.map((report) => {
    const sent = isJsonObject(report) ? report : {};
    const length = Object.values(sent).reduce<number>((sum, value) => sum + (textOf(value)?.length ?? 0), 0);
    unparsed += length;
    const parsed = textOf(sent.payload) === undefined ? jsonSize(sent.payload, SLIGHT_BYTES) : 0;
    return { report, size_bytes: BYTES_A_REPORT + length + parsed };
  });
  // The transports leave the payloads of every medium or large request as text, so one that is already parsed is small.
  const isSmall = unparsed <= MEDIUM_BYTES;

  const prepared: PreparedReport[] = [];
  for (const part of inRuns(sized, isSmall ? PART_BYTES.here : PART_BYTES.inWorker)) {
    const size = part.reduce((sum, { size_bytes }) => sum + size_bytes, 0);
    const work = workOfFiling(isSmall ? Math.min(size, PART_BYTES.here) : unparsed);
    const input = { ...request, reports: part.map(({ report }) => report), firstIndex: prepared.length };
    prepared.push(...(await runTask(ctx, work, "prepareReports", input)));
  }
  deferExcessTerms(prepared);
  return prepared;
}

/** Leaves for afterwards the terms that one commit has no room for. */
function deferExcessTerms(reports: PreparedReport[]): void {
  let room = TERM_CHARACTERS_A_REQUEST;
  for (const report of reports) {
    if (!("terms" in report.search)) continue;
    const { terms } = report.search;
    if (terms.length <= room) room -= terms.length;
    else report.search = { slices: [terms] };
  }
}
