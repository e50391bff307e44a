import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team, type Team } from "#test/server";
import type { Block } from "@/core/view/blocks";

interface Case {
  name: string;
  report?: object;
  body?: string;
  expect: Record<string, never>;
}

const fixture = JSON.parse(readFileSync("test/fixtures/untidy-reports.json", "utf8"));
const cases = Object.values(fixture).find(Array.isArray) as Case[];

/** Each transport takes the arguments as text, since some of them are not valid JSON. */
const TRANSPORTS = {
  async REST({ scout }: Team, text: string) {
    const { status, body } = await scout.rest("POST", "/reports", text);
    return { refused: status === 400, answer: body };
  },
  async MCP({ url, scout }: Team, text: string) {
    const response = await fetch(`${url}/mcp`, {
      method: "POST",
      headers: { "content-type": "application/json", ...scout.headers },
      body: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"report","arguments":${text}}}`,
    });
    const { result } = await response.json();
    return { refused: result.isError === true, answer: result.structuredContent };
  },
};

function stringsIn(value: unknown): string[] {
  return typeof value === "object" && value !== null
    ? Object.values(value).flatMap(stringsIn)
    : [String(value)];
}

/** What a filed report shows, in the fixture's own terms. */
function observe(blocks: Block[]) {
  const tiles = blocks.flatMap((block) => (block.kind === "kpi" ? block.tiles : []));
  return {
    first: blocks[0].kind,
    kinds: blocks.map(({ kind }) => kind),
    rows: blocks.find((block) => block.kind === "table")?.rows,
    tiles: Object.fromEntries(tiles.map(({ label, value }) => [label, value])),
    only_tiles: tiles.map(({ label }) => label),
    events: blocks.find((block) => block.kind === "timeline")?.events.map(({ label }) => label),
  };
}

describe.each(Object.entries(TRANSPORTS))("over %s", (_, file) => {
  test("each untidy report gives its stated result", async () => {
    const server = await team();
    for (const { name, report, body, expect: stated } of cases) {
      const { status, message, kinds = [], shows = [], warns, stored = {}, ...exact } = stated;
      const { refused, answer } = await file(server, body ?? JSON.stringify(report));
      expect(refused, `${name}: ${answer.message}`).toBe(status === 400);
      if (refused) {
        expect.soft(answer.message, name).toContain(message);
        continue;
      }

      const { blocks } = (await server.scout.rest("GET", `/reports/${answer.report_id}/view`)).body;
      const seen = observe(blocks);
      expect.soft(seen, name).toMatchObject(exact);
      expect.soft(seen.kinds, name).toEqual(expect.arrayContaining(kinds));
      expect.soft(answer.rendered_as, name).toEqual(seen.kinds);
      for (const text of shows) expect.soft(stringsIn(blocks).join("\n"), name).toContain(text);
      if (warns) expect.soft(answer.warnings, name).not.toEqual([]);
      expect
        .soft((await server.scout.rest("GET", `/reports/${answer.report_id}`)).body, name)
        .toMatchObject(stored);
    }
  });

  test("any payload reads back as it was sent, but for the repairs that its receipt names", async () => {
    const server = await team();
    const payloads = fc
      .jsonValue({ stringUnit: "binary" })
      .filter((value) => typeof value === "object" && value !== null);
    const readsBack = fc.asyncProperty(payloads, async (payload) => {
      const { answer } = await file(server, JSON.stringify(aReport({ payload: payload as never })));
      const { body } = await server.scout.rest("GET", `/reports/${answer.report_id}`);
      const wasRepaired = answer.warnings.some((warning: string) => warning.includes("stored as"));
      const inexactAsText = (_: string, value: unknown) =>
        typeof value === "number" && /^-?\d+$/.test(String(value)) && !Number.isSafeInteger(value)
          ? String(value)
          : value;
      expect(JSON.stringify(body.payload)).toBe(
        JSON.stringify(payload, wasRepaired ? inexactAsText : undefined),
      );
    });
    await fc.assert(readsBack, { seed: 1, numRuns: 100 });
  });
});
