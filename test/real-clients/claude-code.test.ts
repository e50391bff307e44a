import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { serve, team } from "#test/server";
import { agentPrompt } from "@/core/connect/prompt";
import { CLAUDE, machine, snippet } from "./machine";
import type { Script } from "./model";

const says = (say: string): Script =>
  async function* () {
    return yield { say };
  };
const FORGETS = says("## Three regions are healthy\n\nLatency is **120 ms**.");
const REMOVE = "node ~/.debrief-client/debrief-client.mjs setup-claude-code --remove";

async function connected() {
  const server = await team();
  const computer = await machine();
  await computer.paste(snippet("claude-code", { url: server.url, key: server.scout.key }).code);
  const filed = async () => (await server.owner.api.reports.list.query({ after: "0" })).reports;
  const payloadOf = async (id = "") => (await server.owner.api.reports.get.query({ id })).payload;
  return { ...server, ...computer, filed, payloadOf };
}

test("a run that forgets to report is reported once, and so is each time that it is resumed", async () => {
  const { runAgent, filed, payloadOf, owner } = await connected();
  const { status, output, shown } = await runAgent(CLAUDE, FORGETS);

  expect(status, output).toBe(0);
  expect(shown).toContain(agentPrompt());
  expect(shown).toContain("debrief-reports");
  const reports = await filed();
  expect(reports).toMatchObject([
    { report_type: "debrief.unreported_run", title: "Three regions are healthy", status: "ok" },
  ]);
  expect(await payloadOf(reports[0]?.id)).toMatchObject({
    markdown: "## Three regions are healthy\n\nLatency is **120 ms**.",
  });
  const [series] = (await owner.rest("GET", "/series")).body.series;
  expect((await owner.rest("GET", `/series/${series.id}/expectations`)).body.schedule).toEqual({ off: true });

  await runAgent(`${CLAUDE} --continue`, says("Still healthy"));
  expect((await filed()).map(({ title }) => title)).toEqual(["Three regions are healthy", "Still healthy"]);
});

test("a run that another hook sends back to work is reported once, by its last message", async () => {
  const { runAgent, filed, project } = await connected();
  const command = `grep -q '"stop_hook_active":true' || { echo Look again >&2; exit 2; }`;
  const hooks = { Stop: [{ hooks: [{ type: "command", command }] }] };
  writeFileSync(join(project, ".claude/settings.json"), JSON.stringify({ hooks }));

  await runAgent(CLAUDE, async function* () {
    yield { say: "First look" };
    return { say: "Second look" };
  });
  expect(await filed()).toMatchObject([{ title: "Second look" }]);
});

test("a report that was refused does not count as one", async () => {
  const { runAgent, filed } = await connected();
  await runAgent(CLAUDE, async function* () {
    yield { tool: "report", input: aReport({ report_type: "no_namespace" }) };
    return { say: "Gave up" };
  });
  expect(await filed()).toMatchObject([{ report_type: "debrief.unreported_run", title: "Gave up" }]);
});

test("a run that fails or runs out of turns is reported as an error", async () => {
  const { runAgent, filed, payloadOf } = await connected();
  await runAgent(CLAUDE, async function* () {
    return yield { fail: "Your credit balance is too low" };
  });
  await runAgent(`${CLAUDE} --max-turns 1`, async function* () {
    for (;;) yield { say: "Still looking", tool: "list_reports", input: {} };
  });

  const reports = await filed();
  expect(reports).toMatchObject([
    { status: "error", title: "The run failed: Credit balance is too low" },
    { status: "error", title: "The run was stopped before it finished" },
  ]);
  expect(await payloadOf(reports[1]?.id)).toMatchObject({ markdown: "Still looking" });
});

test("a run that is stopped is reported at once, and one that is killed when the next starts", async () => {
  const { startAgent, runAgent, filed } = await connected();
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const { child, done, model } = await startAgent(`${CLAUDE} </dev/null`, async function* () {
      return yield await new Promise<never>(() => undefined);
    });
    await eventually(() => expect(model.requests).toHaveLength(1));
    child.kill(signal);
    await done;
    expect(await filed()).toHaveLength(1);
  }

  await runAgent(CLAUDE, FORGETS);
  expect((await filed()).map(({ status }) => status)).toEqual(["error", "error", "ok"]);
});

test("a run while Debrief is down finishes, and is reported when the next starts", async () => {
  const { runAgent, stop, env, url, owner } = await connected();
  await stop();
  expect(await runAgent(CLAUDE, says("During the outage"))).toMatchObject({ status: 0 });

  await serve({ env: { ...env, PORT: new URL(url).port } });
  await runAgent(CLAUDE, says("After it"));
  const { reports } = await owner.api.reports.list.query({ after: "0" });
  expect(reports.map(({ title }) => title)).toEqual(["During the outage", "After it"]);
});

test("a run starts with its waiting replies, which are given once, and is told if more do not fit", async () => {
  const { runAgent, owner, scout } = await connected();
  const { report_id } = await scout.api.reports.create.mutate(aReport());
  const note = (text: string) => owner.rest("POST", `/reports/${report_id}/notes`, { text });
  await note("Leave out the staging region");

  const first = await runAgent(CLAUDE, async function* () {
    await note("Written during the run");
    return yield { say: "Done" };
  });
  expect(first.shown).toContain("Leave out the staging region");

  // Filing the last message must not have used up the second note.
  const { shown } = await runAgent(CLAUDE, FORGETS);
  expect(shown).toContain("Written during the run");
  expect(shown).not.toContain("Leave out the staging region");

  for (let n = 0; n < 8; n++) await note(`${n} ${"Long note. ".repeat(170)}`);
  const flooded = await runAgent(CLAUDE, FORGETS);
  expect(flooded.shown).toContain("There are more. Read them with `get_replies`");
});

test("interactive use files nothing, and leaves the agent's replies waiting", async () => {
  const { startAgent, runAgent, filed, home, project, owner, scout } = await connected();
  const { report_id } = await scout.api.reports.create.mutate(aReport());
  await owner.rest("POST", `/reports/${report_id}/notes`, { text: "For the nightly run" });

  // What a person has clicked through on their first day.
  const file = join(home, ".claude.json");
  const state = JSON.parse(readFileSync(file, "utf8"));
  state.projects[project].hasTrustDialogAccepted = true;
  const accepted = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ["dummy"] } };
  writeFileSync(file, JSON.stringify({ ...state, ...accepted }));
  // A hook beside Debrief's proves that hooks ran.
  const settingsFile = join(project, ".claude/settings.local.json");
  const settings = JSON.parse(readFileSync(settingsFile, "utf8"));
  for (const event of ["Stop", "SessionEnd"])
    settings.hooks[event].push({ hooks: [{ type: "command", command: `echo $CLAUDE_PID > ${event}` }] });
  writeFileSync(settingsFile, JSON.stringify(settings));

  const session = await startAgent(`script -qec "claude 'Say hello.'" /dev/null`, says("Hello there"));
  const pidAt = (event: string) => readFileSync(join(project, event), "utf8");
  await eventually(() => expect(pidAt("Stop")).toMatch(/^\d+\n$/));
  process.kill(Number(pidAt("Stop")), "SIGTERM");
  await session.done;
  expect(pidAt("SessionEnd")).toBe(pidAt("Stop"));

  expect(session.model.requests.join()).not.toContain("For the nightly run");
  expect(await filed()).toHaveLength(1);
  expect((await runAgent(CLAUDE, FORGETS)).shown).toContain("For the nightly run");
  expect(await filed()).toHaveLength(2);
});

test("it applies to the whole project and no other, until it is removed", async () => {
  const { url, scout, owner } = await team();
  const { paste, runAgent, home, project } = await machine();
  const [inner, other] = [join(project, "agents/scout"), join(home, "other")];
  for (const folder of [inner, other, join(project, ".claude")]) mkdirSync(folder, { recursive: true });
  const settingsFile = join(project, ".claude/settings.local.json");
  const own = {
    permissions: { allow: ["Bash(ls)"] },
    hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] },
  };
  writeFileSync(settingsFile, JSON.stringify(own));

  for (const folder of [inner, project])
    await paste(snippet("claude-code", { url, key: scout.key }).code, folder);
  expect(await paste("git status --porcelain --untracked-files=all")).toBe(
    "?? .claude/skills/debrief-reports/SKILL.md\n",
  );

  await runAgent(
    CLAUDE,
    async function* () {
      yield { tool: "report", input: aReport({ title: "From a folder inside" }) };
      return { say: "Done" };
    },
    inner,
  );
  await runAgent(CLAUDE, says("Forgot, in a folder inside"), inner);
  expect((await runAgent(CLAUDE, FORGETS, other)).shown).not.toContain("mcp__debrief");
  await paste(REMOVE);
  await runAgent(CLAUDE, FORGETS);

  const { reports } = await owner.api.reports.list.query({ after: "0" });
  expect(reports.map(({ title }) => title)).toEqual(["From a folder inside", "Forgot, in a folder inside"]);
  expect(JSON.parse(readFileSync(settingsFile, "utf8"))).toEqual(own);
  expect(await paste(`grep -l ${scout.key} ~/.claude.json -r ~/.debrief-client || true`)).toBe("");
});

test("the key is in no program's arguments, where other users could read it", async () => {
  const { url, scout } = await team();
  const { paste, home } = await machine();
  mkdirSync(join(home, "bin"));
  const logArguments = '#!/bin/sh\necho "$@" >> ~/arguments\nPATH=${PATH#*:} exec claude "$@"\n';
  writeFileSync(join(home, "bin/claude"), logArguments, { mode: 0o755 });

  const { code } = snippet("claude-code", { url, key: scout.key });
  await paste(`export PATH=~/bin:$PATH CLAUDE_CONFIG_DIR=~/elsewhere\n${code}`);
  const seen = readFileSync(join(home, "arguments"), "utf8");
  expect(seen).toContain("mcp add");
  expect(seen).not.toContain(scout.key);
  expect(await paste("CLAUDE_CONFIG_DIR=~/elsewhere claude mcp list")).toMatch(/debrief: .* Connected/);
});

test("a key that cannot file is refused, and the earlier set-up stays", async () => {
  const { url, owner, start, runAgent, filed } = await connected();
  const tried = (key: string) => start(snippet("claude-code", { url, key }).code).done;
  expect(await tried(owner.key)).toMatchObject({
    status: 1,
    output: expect.stringContaining("personal key"),
  });
  expect(await tried("dbf_mistyped")).toMatchObject({ status: 1, output: expect.stringContaining("key") });

  await runAgent(CLAUDE, FORGETS);
  expect(await filed()).toMatchObject([{ agent_name: "scout" }]);
});
