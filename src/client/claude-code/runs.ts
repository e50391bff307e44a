import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { readJson, runsFolder, writePrivate } from "./files";

/** An unattended run that has not been reported. Its file is deleted as soon as it is. */
export interface Run {
  id: string;
  session: string;
  startedAt: string;
  transcript: string;
  host: string;
  pid?: number;
  /** Absent if the run failed or was cut short. */
  lastMessage?: string;
  hasEnded?: boolean;
}

/** A project's unreported runs, a file each, because every hook is a process of its own. */
export class Runs {
  private readonly folder: string;

  constructor(projectId: string) {
    this.folder = runsFolder(projectId);
  }

  start(session: string, transcript: string): void {
    const pid = Number(process.env.CLAUDE_PID) || undefined;
    this.save({
      id: randomUUID(),
      session,
      startedAt: new Date().toISOString(),
      transcript,
      host: hostname(),
      pid,
    });
  }

  current(session: string): Run | undefined {
    return this.all().findLast((run) => run.session === session && !isOver(run));
  }

  /** Those that ended while Debrief was down, or were killed before any hook could run. */
  leftOver(): Run[] {
    return this.all().filter(isOver);
  }

  save(run: Run): void {
    writePrivate(this.fileOf(run), JSON.stringify(run));
  }

  forget(run: Run): void {
    rmSync(this.fileOf(run), { force: true });
  }

  private fileOf(run: Run): string {
    return join(this.folder, `${run.id}.json`);
  }

  /** Oldest first. */
  private all(): Run[] {
    return (existsSync(this.folder) ? readdirSync(this.folder) : [])
      .filter((name) => name.endsWith(".json"))
      .flatMap((name) => readJson<Run>(join(this.folder, name)) ?? [])
      .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  }
}

function isOver({ hasEnded, host, pid }: Run): boolean {
  if (hasEnded) return true;
  if (!pid || host !== hostname()) return false;
  try {
    process.kill(pid, 0);
    return false;
  } catch {
    return true;
  }
}
