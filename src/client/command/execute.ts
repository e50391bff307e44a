import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync } from "node:fs";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "@/core/limits";
import { warn } from "./errors";
import { openPipe } from "./pipe";
import { Recording } from "./recording";

export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

const LOG_BYTES = 16 * 1024;
/** Between asking a command that has timed out to stop, and killing it. */
const KILL_AFTER_MS = 10_000;
/** How long output may still arrive after the command has exited: a process that it left running keeps the pipes open. */
const LAST_OUTPUT_MS = 1000;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

interface Ending {
  /** As a shell and `timeout` would give it. */
  exitCode: number;
  /** What went wrong, as it follows the job's name in a sentence. */
  failure?: string;
}

export interface Execution extends Ending {
  seconds: number;
  stdout: Recording;
  /** The end of both streams, in the order that they arrived. */
  log: Recording;
}

/** Runs a command with this process's input, output and signals, and records what it printed. */
export async function execute(program: string, args: string[], timeoutMs: number): Promise<Execution> {
  const started = performance.now();
  const stdout = new Recording(LIMITS.requestBytes);
  const log = new Recording(LOG_BYTES);

  const [out, err] = [openPipe(), openPipe()];
  // In a group of its own, a signal reaches whatever the command has started too.
  const child = spawn(program, args, {
    stdio: ["inherit", out?.writeFd ?? "pipe", err?.writeFd ?? "pipe"],
    detached: HAS_PROCESS_GROUPS,
  });
  for (const pipe of [out, err]) if (pipe) closeSync(pipe.writeFd);
  const relays = [
    relay(out?.reader ?? (child.stdout as Readable), process.stdout, [stdout, log]),
    relay(err?.reader ?? (child.stderr as Readable), process.stderr, [log]),
  ];

  const ending = await supervise(child, timeoutMs);
  const seconds = Math.round((performance.now() - started) / 100) / 10;
  const [writeError] = await Promise.all(relays.map((drain) => drain()));
  if (!writeError) return { ...ending, seconds, stdout, log };

  // Left to itself the command would have met this, as when `pg_dump > backup.sql` fills the disk.
  const failure = `could not write its output: ${writeError.message}`;
  warn(`The command ${failure}.`);
  return { exitCode: ending.exitCode || 1, failure, seconds, stdout, log };
}

/**
 * Copies at the reader's pace. Returns a function that takes what is left, once the command has exited,
 * and resolves to the error if output was lost.
 */
function relay(
  source: Readable,
  target: Writable,
  recordings: Recording[],
): () => Promise<Error | undefined> {
  let hasExited = false;
  let writeError: Error | undefined;
  source.on("data", (chunk: Buffer) => {
    for (const recording of recordings) recording.add(chunk);
    if (!target.write(chunk) && !hasExited) source.pause();
  });
  target.on("drain", () => source.resume());
  target.on("error", (error: NodeJS.ErrnoException) => {
    // When the reader has gone, as `head` does, the command must meet the broken pipe itself.
    if (error.code !== "EPIPE") writeError = error;
    source.destroy();
  });
  const closed = finished(source).catch(() => undefined);

  return async () => {
    hasExited = true;
    source.resume();
    await Promise.race([closed, sleep(LAST_OUTPUT_MS, undefined, { ref: false })]);
    source.destroy();
    return writeError;
  };
}

async function supervise(child: ChildProcess, timeoutMs: number): Promise<Ending> {
  let stoppedBy: NodeJS.Signals | undefined;
  let hasTimedOut = false;
  const forward = (signal: NodeJS.Signals): void => {
    stoppedBy = signal;
    signalAll(child, signal);
  };
  const expire = (): void => {
    hasTimedOut = true;
    signalAll(child, "SIGTERM");
    timer = setTimeout(() => signalAll(child, "SIGKILL"), KILL_AFTER_MS);
  };
  let timer = timeoutMs > 0 ? setTimeout(expire, timeoutMs) : undefined;
  for (const signal of STOP_SIGNALS) process.on(signal, forward);

  try {
    const [code, signal] = (await once(child, "exit")) as [number, null] | [null, NodeJS.Signals];
    if (hasTimedOut) {
      signalAll(child, "SIGKILL");
      return { exitCode: 124, failure: `timed out after ${timeoutMs / 1000} s` };
    }
    const exitCode = signal === null ? code : 128 + constants.signals[signal];
    if (stoppedBy) return { exitCode, failure: `was stopped by ${stoppedBy}` };
    if (signal) return { exitCode, failure: `was killed by ${signal}` };
    return { exitCode, failure: code === 0 ? undefined : `failed with exit code ${code}` };
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = `${child.spawnfile} ${isMissing ? "was not found" : "cannot be executed"}`;
    warn(`${cause}.`);
    return { exitCode: isMissing ? 127 : 126, failure: `could not start: ${cause}` };
  } finally {
    clearTimeout(timer);
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
}

function signalAll(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (HAS_PROCESS_GROUPS && child.pid) process.kill(-child.pid, signal);
    else child.kill(signal);
  } catch {
    // They have all exited already.
  }
}
