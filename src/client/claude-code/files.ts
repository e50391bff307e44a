import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { CommandError } from "@/client/command/errors";
import { CLIENT_FOLDER } from "@/core/connect/snippets";

/** Keys are kept here, outside every project, so that none is committed. */
export const clientFolder = (): string => join(homedir(), CLIENT_FOLDER);

export const projectId = (root: string): string =>
  createHash("sha256").update(root).digest("hex").slice(0, 16);

export const projectFolder = (id: string): string => join(clientFolder(), "projects", id);
export const connectionFile = (id: string): string => join(projectFolder(id), "connection.json");
export const runsFolder = (id: string): string => join(projectFolder(id), "runs");

export function readJson<Content>(path: string): Content | undefined {
  try {
    const text = readFileSync(path, "utf8").trim();
    return text ? (JSON.parse(text) as Content) : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    if (!(error instanceof SyntaxError)) throw error;
    throw new CommandError(`${path} is not valid JSON. Mend it or delete it, and try again.`);
  }
}

/** For this user alone, and in one step, because a run may be reading it. */
export function writePrivate(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, content, { mode: 0o600 });
  renameSync(draft, path);
}
