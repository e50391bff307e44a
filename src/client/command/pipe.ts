import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";

export interface Pipe {
  reader: Readable;
  writeFd: number;
}

/**
 * Node gives a child sockets for its output, and on Linux `echo failed > /dev/stderr` cannot open a socket.
 * This makes a true pipe. Undefined means that Node's own must do: the command has to run either way.
 */
export function openPipe(): Pipe | undefined {
  if (process.platform !== "linux") return undefined;
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "debrief-"));
    const path = join(folder, "pipe");
    execFileSync("mkfifo", [path], { stdio: "ignore" });
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writeFd = openSync(path, constants.O_WRONLY);
    return { reader: new Socket({ fd, writable: false }), writeFd };
  } catch {
    return undefined;
  } finally {
    if (folder) rmSync(folder, { recursive: true });
  }
}
