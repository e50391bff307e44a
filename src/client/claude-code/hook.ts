import { json } from "node:stream/consumers";
import { Refused, warn } from "@/client/command/errors";
import type { Server } from "@/client/command/server";
import { agentPrompt } from "@/core/connect/prompt";
import type { Connection } from "@/core/connect/snippets";
import { waitingReplies } from "./briefing";
import { connectionFile, readJson } from "./files";
import { fileRun } from "./run-report";
import { Runs } from "./runs";
import type { HookEventName } from "./settings";

/** An outage must not hold a run up for long. What cannot be filed now is filed when the next run starts. */
const PATIENCE = { retryForMs: 3000, timeoutMs: 10_000 };
const FILING_MS = 20_000;

interface HookEvent {
  hook_event_name: HookEventName;
  session_id: string;
  transcript_path: string;
  source?: "startup" | "resume" | "clear" | "compact";
  last_assistant_message?: string;
}

/** Claude Code calls this at each of the events in `settings.ts`. What it prints at the start goes to the model. */
export async function handleHook([projectId = ""]: string[]): Promise<void> {
  const event = (await json(process.stdin)) as HookEvent;
  const connection = readJson<Connection>(connectionFile(projectId));
  if (!connection || !isUnattended()) return;

  const server = { ...connection, ...PATIENCE };
  const runs = new Runs(projectId);
  const name = event.hook_event_name;
  if (name === "SessionStart") return start(server, runs, event);

  const run = runs.current(event.session_id);
  if (!run) return;
  if (name === "PostToolUse") return runs.forget(run);
  if (name === "SessionEnd") {
    runs.save({ ...run, hasEnded: true });
    return fileLeftOver(server, runs);
  }
  // A run can stop several times, so it is filed only at its end.
  runs.save({ ...run, lastMessage: event.last_assistant_message ?? "" });
}

/** Claude Code sets the first for every session. Versions without it say only how they were started. */
function isUnattended(): boolean {
  const { CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_CODE_ENTRYPOINT: entry } = process.env;
  return attended === undefined ? entry === "sdk-cli" : attended === "0";
}

async function start(server: Server, runs: Runs, event: HookEvent): Promise<void> {
  // Compacting starts no run, but may have dropped the prompt.
  if (event.source !== "compact") runs.start(event.session_id, event.transcript_path);
  const [replies] = await Promise.all([waitingReplies(server), fileLeftOver(server, runs)]);
  console.log(`${agentPrompt()}\n\n${replies}`.trim());
}

async function fileLeftOver(server: Server, runs: Runs): Promise<void> {
  const signal = AbortSignal.timeout(FILING_MS);
  for (const run of runs.leftOver()) {
    try {
      await fileRun({ ...server, signal }, run);
    } catch (error) {
      warn(error);
      if (!(error instanceof Refused && error.isOfContent)) return;
    }
    runs.forget(run);
  }
}
