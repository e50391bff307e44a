import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { randomBytes } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CommandError, Refused } from "@/client/command/errors";
import { connectionFromEnv, request } from "@/client/command/server";
import { reportingSkill, SKILL_NAME } from "@/core/connect/prompt";
import { CLIENT_FILE, type Connection } from "@/core/connect/snippets";
import { clientFolder, connectionFile, projectFolder, projectId, readJson, writePrivate } from "./files";
import { withDebrief, withoutDebrief, type Settings } from "./settings";

const SETTINGS = ".claude/settings.local.json";
const SKILL = `.claude/skills/${SKILL_NAME}/SKILL.md`;

export async function setUpClaudeCode(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { remove: { type: "boolean" } } });
  // Claude Code keeps one set of local servers for a whole repository.
  const root = exec("git", ["rev-parse", "--show-toplevel"]).stdout?.trim() || process.cwd();
  if (values.remove) remove(root);
  else await install(root, connectionFromEnv());
}

async function install(root: string, connection: Connection): Promise<void> {
  // Every check comes first, so that a failure leaves an earlier set-up working.
  if (root === homedir())
    throw new CommandError("Run this in the folder where the agent works, not in your home folder.");
  const settings = readJson<Settings>(join(root, SETTINGS)) ?? {};
  await assertAgentKey(connection);
  removeServer(root);
  addServer(root, connection);

  const id = projectId(root);
  // The hooks run this copy, which stays when the package that held the command is moved or deleted.
  const script = join(clientFolder(), CLIENT_FILE);
  writePrivate(script, readFileSync(new URL(import.meta.url), "utf8"));
  // For those whose home folder is a repository.
  writePrivate(join(clientFolder(), ".gitignore"), "*\n");
  writePrivate(connectionFile(id), JSON.stringify({ ...connection, project: root }));

  writeSettings(root, withDebrief(settings, script, id));
  writeInProject(root, SKILL, reportingSkill());
  keepOutOfGit(root, SETTINGS);

  console.log(`Claude Code now reports to ${connection.url} from ${root}.

  ${SETTINGS}: allows Debrief's tools, and reports unattended runs
  ${SKILL}: advice on writing reports

The key is kept outside the project. To try it, run:

  claude -p "Report what is in this folder."`);
}

function remove(root: string): void {
  const settings = readJson<Settings>(join(root, SETTINGS));
  removeServer(root);
  if (settings) writeSettings(root, withoutDebrief(settings));
  rmSync(dirname(join(root, SKILL)), { recursive: true, force: true });
  rmSync(projectFolder(projectId(root)), { recursive: true, force: true });
  console.log(`Claude Code no longer reports from ${root}. The key works until you revoke it.`);
}

/** Only a person has an account to read, so a working key that is forbidden there is an agent's. */
async function assertAgentKey(connection: Connection): Promise<void> {
  try {
    await request({ ...connection, retryForMs: 5000 }, "/me");
  } catch (error) {
    if (error instanceof Refused && error.status === 403) return;
    throw error;
  }
  throw new CommandError("DEBRIEF_KEY is a personal key, which cannot file reports. Use an agent's key.");
}

/** `claude` takes a header only as an argument, which other users could read. So the key is put in afterwards. */
function addServer(root: string, { url, key }: Connection): void {
  const placeholder = randomBytes(key.length).toString("hex").slice(key.length);
  const header = `Authorization: Bearer ${placeholder}`;
  const server = ["--transport", "http", "debrief", `${url}/mcp`, "--header", header];
  const added = exec("claude", ["mcp", "add", "--scope", "local", ...server], root);
  if (added.status !== 0)
    throw new CommandError(`Claude Code did not add the server: ${added.stderr.trim()}`);

  const path = join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");
  // In place and at the same length, so that a session that is running never reads half a file.
  const file = openSync(path, "r+");
  try {
    const position = readFileSync(file).indexOf(placeholder);
    if (position < 0)
      throw new CommandError(
        `Claude Code did not keep the server in ${path}. Use the set-up "Without Node".`,
      );
    writeSync(file, key, position);
  } finally {
    closeSync(file);
  }
}

/** It fails harmlessly where there is none. */
function removeServer(root: string): void {
  if (exec("claude", ["mcp", "remove", "--scope", "local", "debrief"], root).error)
    throw new CommandError("The claude command was not found. Install Claude Code, or add it to PATH.");
}

function writeSettings(root: string, settings: Settings): void {
  writeInProject(root, SETTINGS, `${JSON.stringify(settings, null, 2)}\n`);
}

function writeInProject(root: string, file: string, content: string): void {
  mkdirSync(dirname(join(root, file)), { recursive: true });
  writeFileSync(join(root, file), content);
}

/** The settings name paths on this machine, which would fail on a colleague's. */
function keepOutOfGit(root: string, file: string): void {
  const isNotIgnored = exec("git", ["check-ignore", "--no-index", file], root).status === 1;
  if (!isNotIgnored) return;
  const exclude = resolve(root, exec("git", ["rev-parse", "--git-path", "info/exclude"], root).stdout.trim());
  mkdirSync(dirname(exclude), { recursive: true });
  appendFileSync(exclude, `\n/${file}\n`);
}

function exec(program: string, args: string[], cwd?: string): SpawnSyncReturns<string> {
  return spawnSync(program, args, { cwd, encoding: "utf8" });
}
