import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { fileReport, withoutKeys, type Server } from "@/client/command/server";
import { UNREPORTED_RUN_TYPE } from "@/core/report/vocabulary";
import type { Run } from "./runs";

const TITLE_LENGTH = 120;

interface TranscriptLine {
  type?: string;
  timestamp?: string;
  isApiErrorMessage?: boolean;
  message?: { content?: { text?: string }[] };
}

/** The run's id makes this happen once, even if two hooks try, or an answer is lost. */
export async function fileRun(server: Server, run: Run): Promise<void> {
  const { words, isFailure } = await endOfTranscript(run);
  const said = isFailure ? words : (run.lastMessage ?? words);
  // Before the title is cut, which could leave most of a key.
  const message = withoutKeys(said).trim();
  const verdict = verdictOf(run, message, isFailure);
  const heading = { report_type: UNREPORTED_RUN_TYPE, idempotency_key: run.id, ...verdict };
  const payload = {
    markdown: message || "The run left no message.",
    started_at: run.startedAt,
    session_id: run.session,
  };
  await fileReport(server, heading, JSON.stringify(payload));
}

function verdictOf(run: Run, message: string, isFailure: boolean): { title: string; status: string } {
  if (isFailure) return { title: `The run failed: ${headlineOf(message)}`, status: "error" };
  if (run.lastMessage === undefined)
    return { title: "The run was stopped before it finished", status: "error" };
  return { title: headlineOf(message), status: "ok" };
}

/** The first line that has words, without its markup. */
function headlineOf(message: string): string {
  const line = message.split("\n").find((each) => /[\p{L}\d]/u.test(each) && !each.startsWith("```"));
  const characters = [...(line?.replace(/^(?:[#>*-]+\s+)+|\*\*|`/g, "").trim() ?? "The run left no message")];
  return characters.slice(0, TITLE_LENGTH).join("") + (characters.length > TITLE_LENGTH ? "…" : "");
}

/**
 * No hook is told the last message of a run that is cut short, and the one for a failure is not waited for.
 * The transcript has both, if one was kept.
 */
async function endOfTranscript({
  transcript,
  startedAt,
}: Run): Promise<{ words: string; isFailure: boolean }> {
  const end = { words: "", isFailure: false };
  try {
    for await (const line of createInterface({ input: createReadStream(transcript) })) {
      const { type, timestamp = "", message, isApiErrorMessage } = JSON.parse(line) as TranscriptLine;
      if (type !== "assistant" || timestamp < startedAt) continue;
      end.words = message?.content?.findLast((part) => part.text)?.text ?? end.words;
      end.isFailure = isApiErrorMessage === true;
    }
  } catch {
    // A run that was killed may leave half a line, or no file.
  }
  return end;
}
