import { parseArgs } from "node:util";
import type { Receipt } from "@/core/report/schemas";
import { CommandError, Refused, warn } from "./errors";
import { execute, STOP_SIGNALS, type Execution } from "./execute";
import { durationMs, FILING_OPTIONS, headingOf } from "./options";
import { isBinary, payloadJsonOf } from "./payload";
import type { Recording } from "./recording";
import { connectionFromEnv, fileReport, type Heading, type Server } from "./server";

/** Whoever sent a signal is waiting for this process to end. */
const FILING_AFTER_STOP_MS = 5000;

export async function run(args: string[]): Promise<void> {
  const divider = args.indexOf("--");
  const [program, ...programArgs] = divider < 0 ? [] : args.slice(divider + 1);
  if (!program)
    throw new CommandError("Put the command after --, as in: run --type ops.backup -- ./backup.sh");
  const { status: _status, ...filing } = FILING_OPTIONS;
  const options = { ...filing, timeout: { type: "string", default: "0" } } as const;
  const { values } = parseArgs({ args: args.slice(0, divider), options });
  const heading = headingOf(values);
  const retryForMs = durationMs("--retry-for", values["retry-for"]);
  const timeoutMs = durationMs("--timeout", values.timeout);

  // From here on, nothing may change the exit code: not a missing key, an outage or a signal.
  const stopped = new Promise((resolve) => STOP_SIGNALS.forEach((signal) => process.on(signal, resolve)));
  const execution = await execute(program, programArgs, timeoutMs);
  process.exitCode = execution.exitCode;

  const patience = new AbortController();
  const giveUp = (): void => patience.abort(new Error("Told to stop."));
  void stopped.then(() => setTimeout(giveUp, FILING_AFTER_STOP_MS).unref());
  try {
    const server = { ...connectionFromEnv(), retryForMs, signal: patience.signal };
    (await fileExecution(server, heading, execution)).warnings.forEach(warn);
  } catch (error) {
    warn(`The run was not reported. ${(error as Error).message}`);
  }
}

async function fileExecution(server: Server, heading: Heading, execution: Execution): Promise<Receipt> {
  const { exitCode, failure, seconds, stdout, log } = execution;
  const fileSummary = (changes: Partial<Heading>, note?: string): Promise<Receipt> => {
    const summary = { exit_code: exitCode, duration_s: seconds, note, log: textOf(log) || undefined };
    return fileReport(server, { ...heading, ...changes }, JSON.stringify(summary));
  };

  if (failure) return fileSummary({ title: `${heading.title} ${failure}`, status: "error" });

  const bytes = stdout.bytes();
  const printed = `The command printed ${stdout.size.toLocaleString("en")} bytes`;
  if (isBinary(bytes)) return fileSummary({}, `${printed} that are not text.`);
  if (stdout.isCut) return fileSummary({}, `${printed}, which is more than a report holds.`);
  const output = new TextDecoder().decode(bytes);
  if (output.trim() === "") return fileSummary({});

  try {
    return await fileReport(server, heading, payloadJsonOf(output));
  } catch (error) {
    if (!(error instanceof Refused) || !error.isOfContent) throw error;
    if (error.status === 413) return fileSummary({}, `${printed}, which is more than a report holds.`);
    return fileSummary({ status: "warning" }, `The command's output was refused: ${error.message}`);
  }
}

/** From the start of a line, and after any binary output. */
function textOf(log: Recording): string {
  const bytes = log.bytes();
  const text = new TextDecoder().decode(bytes.subarray(bytes.lastIndexOf(0) + 1)).trimEnd();
  const isPartial = log.isCut || isBinary(bytes);
  return isPartial && text ? `…\n${text.slice(text.indexOf("\n") + 1)}` : text;
}
