import { isJsonObject } from "@/core/json/value";
import { Refusal } from "@/core/refusal";
import type { AskedQuestion } from "@/core/replies/read-question";
import { prepareReport, type Prepared } from "@/core/report/prepare";
import type { Sender } from "@/core/report/read";
import type { ReportContent } from "@/core/series/state";
import { sha256 } from "@/server/platform/random";

/** Indexing this many terms keeps other writers waiting for about ten milliseconds. */
const TERMS_PER_SLICE = 5000;

export interface PreparedQuestion extends AskedQuestion {
  /** The same only where one agent asks the same thing in a report that says the same. */
  fingerprint: string;
}

export interface PreparedReport extends Omit<Prepared, "terms">, Pick<ReportContent, "verdicts"> {
  question: PreparedQuestion | null;
  /** Search terms to index in the commit itself or, if there are too many, slices to index afterwards. */
  search: { terms: string } | { slices: string[] };
  /** Set along with `idempotency_key`. */
  content_hash: string | null;
  /** What 0.1.0 stored for the same report, where that may differ: it took most failed runs for `ok`. */
  first_release_hash?: string;
}

export interface FilingRequest {
  reports: unknown[];
  sender: Sender;
  isBatch: boolean;
  /** From the request's header. */
  idempotencyKey?: string;
  /** Where these reports start in their request. */
  firstIndex?: number;
}

export function prepareReports(request: FilingRequest): PreparedReport[] {
  const { reports, sender, isBatch, idempotencyKey, firstIndex = 0 } = request;
  return reports.map((sent, at) => {
    const index = firstIndex + at;
    try {
      const fallbackKey = idempotencyKey && (isBatch ? `${idempotencyKey}:${index}` : idempotencyKey);
      const { terms, ...report } = prepareReport(
        sent,
        fallbackKey ? { ...sender, idempotencyKey: fallbackKey } : sender,
      );
      const question = report.question && {
        ...report.question,
        fingerprint: fingerprintOf(sender.agentName, report, report.question),
      };
      return Object.assign(report, {
        question,
        search: searchEntryOf(terms),
        content_hash: report.idempotency_key === null ? null : (question?.fingerprint ?? hashContent(report)),
        first_release_hash: firstReleaseHashOf(sent, report),
      });
    } catch (error) {
      throw isBatch && error instanceof Refusal ? inBatch(error, index) : error;
    }
  });
}

export function inBatch(refusal: Refusal, index: number): Refusal {
  return new Refusal(refusal.code, `reports[${index}]: ${refusal.message} No report of the batch was filed.`);
}

/** Terms whole if they fit in a slice, and otherwise in slices. */
export function searchEntryOf(terms: string[]): PreparedReport["search"] {
  return terms.length <= TERMS_PER_SLICE ? { terms: terms.join(" ") } : { slices: slice(terms) };
}

function slice(terms: string[]): string[] {
  return Array.from({ length: Math.ceil(terms.length / TERMS_PER_SLICE) }, (_, index) =>
    terms.slice(index * TERMS_PER_SLICE, (index + 1) * TERMS_PER_SLICE).join(" "),
  );
}

/** `answer_by` is left out, because a span such as "2h" names a later time on every try. */
function fingerprintOf(
  agentName: string,
  report: Omit<Prepared, "terms">,
  { text, options }: AskedQuestion,
): string {
  return sha256(JSON.stringify([agentName, hashContent(report), text, options]));
}

function firstReleaseHashOf(sent: unknown, report: Omit<Prepared, "terms">): string | undefined {
  if (report.idempotency_key === null || report.status === "ok" || report.question) return undefined;
  return isJsonObject(sent) && sent.status ? undefined : hashContent({ ...report, status: "ok" });
}

function hashContent(report: Omit<Prepared, "terms">): string {
  const { report_type, title, subject, status, display_hint, schema_version, period_start, period_end } =
    report;
  const head = [report_type, title, subject, status, display_hint, schema_version, period_start, period_end];
  return sha256(JSON.stringify(head) + report.payload);
}
