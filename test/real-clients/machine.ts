import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { connectionSnippets, type Connection } from "@/core/connect/snippets";
import { scriptedModel, type Script } from "./model";

export function snippet(id: string, connection: Connection) {
  const found = connectionSnippets(connection).find((each) => each.id === id);
  if (!found) throw new Error(`The page has no snippet for ${id}.`);
  return found;
}

/** Someone's machine: an empty home folder with one repository in it, and nothing of this process's environment. */
export async function machine() {
  expect(Object.keys(networkInterfaces()), "Start this with `npm run test:clients`.").toEqual(["lo"]);
  // A space in every path, as many people have.
  const home = mkdtempSync(join(tmpdir(), "debrief home "));
  onTestFinished(() => rmSync(home, { recursive: true, maxRetries: 5 }));
  const project = join(home, "project");
  mkdirSync(project);

  function start(code: string, { cwd = project, env = {} } = {}) {
    const child = spawn("bash", ["--norc", "-c", code], {
      cwd,
      env: { PATH: process.env.PATH, HOME: home, TERM: "xterm", ...env },
    });
    onTestFinished(() => void child.kill("SIGKILL"));
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    const done = once(child, "close").then(([status]) => ({ status: status as number | null, output }));
    return { child, done };
  }

  /** Runs it as if pasted into a terminal, and expects it to succeed. */
  async function paste(code: string, cwd = project) {
    const { status, output } = await start(code, { cwd }).done;
    expect(status, output).toBe(0);
    return output;
  }

  /** Starts a client, with a scripted model in place of its maker's. */
  async function startAgent(command: string, script: Script, cwd = project) {
    const model = await scriptedModel(script);
    const env = {
      MODEL_URL: model.url,
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: "dummy",
      OPENAI_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    };
    return { ...start(`exec ${command}`, { cwd, env }), model };
  }

  /** One unattended run. `shown` is the first request that the model got. */
  async function runAgent(command: string, script: Script, cwd = project) {
    const { done, model } = await startAgent(`${command} </dev/null`, script, cwd);
    const ending = await done;
    if (model.faults.length > 0) throw model.faults[0];
    expect(model.requests, ending.output).not.toEqual([]);
    return { ...ending, shown: model.requests[0] ?? "" };
  }

  await paste("git init --quiet");
  return { home, project, start, paste, startAgent, runAgent };
}

export const CLAUDE = "claude -p 'Check the fleet.'";

const PROVIDER = `{ name = 'Scripted', base_url = '$MODEL_URL/v1', env_key = 'OPENAI_API_KEY' }`;
export const CODEX = [
  "codex exec 'Check the fleet.'",
  `-c model_provider=scripted -c "model_providers.scripted=${PROVIDER}"`,
  // A script calls a tool in its first millisecond, so Codex must wait for the list of tools however busy the machine is.
  "-c mcp_optional_startup_grace_ms=30000",
].join(" ");
