import { connect, type ClientOptions } from "./api";
import type { Inputs, NewReport, Reply } from "./types";

export interface AskOptions {
  /** Stops waiting, with the signal's error. The question stays open. */
  signal?: AbortSignal;
}

export interface Outcome extends Reply {
  kind: Exclude<Reply["kind"], "note">;
  /** What people wrote on the report while it waited, oldest first. */
  notes: Reply[];
}

/** Shorter than proxies let a request stay silent. */
const LONGEST_WAIT_MS = 25_000;

export async function ask(
  options: ClientOptions,
  report: NewReport & { question: string },
  { signal }: AskOptions,
): Promise<Outcome> {
  if (!report.question?.trim()) throw new TypeError("question is empty. Say what a person should decide.");
  // Its receipt is not returned, so any reply in it would be lost.
  const filed = { ...report, with_replies: false } as Inputs["reports"]["create"];
  const { report_id } = await connect(options).reports.create.mutate(filed, { signal });

  const patient = connect({ ...options, retryForMs: Infinity });
  const wait_seconds = Math.min(LONGEST_WAIT_MS, (options.timeoutMs ?? Infinity) / 2) / 1000;
  const replies: Reply[] = [];
  let after = "0";
  for (;;) {
    const page = await patient.replies.list.query({ report_id, after, wait_seconds }, { signal });
    replies.push(...page.replies);
    after = page.next_cursor ?? after;

    const outcome = replies.find(({ kind }) => kind !== "note");
    if (outcome) return { ...outcome, notes: replies.filter((reply) => reply !== outcome) } as Outcome;
    if (page.question_state === undefined) throw new Error(`Report ${report_id} asks no question.`);
    if (page.question_state !== "open" && page.replies.length === 0)
      throw new Error(`The question of report ${report_id} was ${page.question_state}.`);
  }
}
