import { describe, expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { CLAUDE, CODEX, machine, snippet } from "./machine";

const DESCRIPTION = "File a report for the people you work for";
const CLIENTS = [
  { name: "Claude Code", id: "claude-code", command: CLAUDE, advice: DESCRIPTION },
  // Its own models see the server's instructions, and look a tool up when they want it.
  { name: "Codex", id: "codex", command: CODEX, advice: "call `report` with the result" },
  {
    name: "Codex with another maker's model",
    id: "codex",
    command: `${CODEX} -m other`,
    advice: DESCRIPTION,
  },
];

async function* filesAReport() {
  const receipt: string = yield { tool: "report", input: aReport({ title: "All regions healthy" }) };
  return { say: `Filed: ${receipt}` };
}

describe.for(CLIENTS)("$name", ({ id, command, advice }) => {
  async function connected() {
    const server = await team();
    const computer = await machine();
    await computer.paste(snippet(id, { url: server.url, key: server.scout.key }).code);
    return { ...server, ...computer };
  }

  test("an unattended run is shown how to report, and files", async () => {
    const { runAgent, owner } = await connected();
    const { status, output, shown } = await runAgent(command, filesAReport);

    expect(status, output).toBe(0);
    expect(shown).toContain(advice);
    const { reports } = await owner.api.reports.list.query({});
    expect(reports, output).toMatchObject([{ agent_name: "scout", title: "All regions healthy" }]);
  });

  test("a new key pasted over older entries is the one that files", async () => {
    const { url, owner, scout, agent } = await team();
    const { paste, runAgent } = await machine();
    const [second, third] = [await agent("second", owner), await agent("third", owner)];

    // As version 0.1.0 said to set it up.
    await paste(
      id === "codex"
        ? `mkdir ~/.codex && printf '%s\\n' '[mcp_servers.debrief]' 'url = "${url}/mcp"' \\
            'http_headers = { Authorization = "Bearer ${scout.key}" }' '[tui]' 'animations = false' > ~/.codex/config.toml`
        : `claude mcp add --transport http debrief ${url}/mcp --header 'Authorization: Bearer ${scout.key}'`,
    );
    for (const { key } of [second, third]) await paste(snippet(id, { url, key }).code);
    const { output } = await runAgent(command, filesAReport);

    expect((await owner.api.reports.list.query({})).reports, output).toMatchObject([{ agent_name: "third" }]);
    expect(await paste(`grep -rl ${third.key} . || true`)).toBe("");
  });

  test("a large report is read back whole", async () => {
    const { runAgent, scout } = await connected();
    const rows = Array.from({ length: 1500 }, (_, n) => ({
      id: `shop-${n}`,
      note: `第${n}店の売上は前週を上回りました`,
      sales: n,
    }));
    const { report_id } = await scout.api.reports.create.mutate(aReport({ payload: { rows } }));

    const parts: string[] = [];
    await runAgent(command, async function* () {
      for (let offset = 0; offset !== null;) {
        const part: string = yield { tool: "get_report", input: { report_id, offset } };
        parts.push(part);
        offset = JSON.parse(part).next_offset ?? null;
      }
      return { say: "Read it." };
    });

    expect(parts.length).toBeGreaterThan(2);
    expect(parts.flatMap((part) => JSON.parse(part).payload.rows)).toEqual(rows);
  });

  test("a question is answered while the run waits", async () => {
    const { runAgent, owner } = await connected();
    let heard = "";
    await runAgent(command, async function* () {
      const question = { question: "Refund order 1042?", options: ["Refund", "Refuse"] };
      const { report_id } = JSON.parse(yield { tool: "report", input: { ...aReport(), ...question } });
      const answered = owner.rest("POST", `/reports/${report_id}/answer`, { option: "Refund" });
      heard = yield { tool: "get_replies", input: { report_id, wait_seconds: 30 } };
      expect((await answered).status).toBe(200);
      return { say: "Refunded." };
    });
    expect(JSON.parse(heard).replies).toMatchObject([{ kind: "answer", option: "Refund" }]);
  });
});

test("Claude Code's set-up without Node files, pasted over an older one", async () => {
  const { url, owner, scout, agent } = await team();
  const { paste, runAgent } = await machine();
  const second = await agent("second", owner);
  for (const { key } of [scout, second])
    await paste(snippet("claude-code", { url, key }).alternative?.code ?? "false");

  await runAgent(`${CLAUDE} --allowedTools mcp__debrief`, filesAReport);
  expect((await owner.api.reports.list.query({})).reports).toMatchObject([{ agent_name: "second" }]);
});
