import { expect, test, vi } from "vitest";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { habits } from "#test/mcp-habits";
import { team } from "#test/server";
import { serveMcp } from "./serve";

test.for(Object.entries(habits))("clients may %s", async ([, habit]) => {
  const { url, scout, owner, agent } = await team();
  await habit({ url, scout, rival: await agent("rival", owner) });
});

test("a result is structured, with the same JSON as text", async () => {
  const { scout } = await team();
  const { body, structured } = await scout.tool("report", aReport());

  expect(body).toMatchObject({ success: true, agent_name: "scout" });
  expect(structured).toEqual(body);
});

test("a refusal is a result that the model can read and act on", async () => {
  const { scout } = await team();
  const { isError, body } = await scout.tool("report", aReport({ report_type: "brief" }));

  expect(isError).toBe(true);
  expect(body).toEqual({ code: "BAD_REQUEST", message: expect.stringContaining('Try "scout.brief"') });
});

test("a tool that does not exist is a protocol error that names those that do", async () => {
  const { scout } = await team();
  await expect(scout.tool("file_report")).rejects.toThrow(/no tool "file_report". Use one of report, /);
});

test("arguments sent as a string keep every digit, and are refused if cut short", async () => {
  const { url, scout } = await team();
  const call = async (text: string) => {
    const body = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "report", arguments: text } };
    const sent = { method: "POST", headers: scout.headers, body: JSON.stringify(body) };
    return (await fetch(`${url}/mcp`, sent)).json();
  };
  const text = '{"report_type": "a.b", "title": "T", "payload": {"id": 12345678901234567890}}';

  const { report_id: id } = (await call(text)).result.structuredContent;
  expect((await scout.api.reports.get.query({ id })).payload).toEqual({ id: "12345678901234567890" });
  expect((await call(text.slice(0, -2))).error.message).toMatch(/not valid JSON/);
});

test("list_reports filters by subject, status and time", async () => {
  const { scout } = await team();
  await scout.api.reports.createMany.mutate({
    reports: [aReport({ title: "Down", status: "error" }), aReport({ title: "Europe", subject: "eu" })],
  });
  const titles = async (filters: object) =>
    (await scout.tool("list_reports", filters)).body.reports.map(({ title }: { title: string }) => title);

  expect(await titles({ status: "error" })).toEqual(["Down"]);
  expect(await titles({ subject: "eu", since: "2020-01-01" })).toEqual(["Europe"]);
  expect(await titles({ since: "2999-01-01" })).toEqual([]);
  expect(await titles({ until: "2020-01-01" })).toEqual([]);
});

test("a stalled upload is given up at its time limit, and its sender's next large report is taken", async () => {
  const { url, runtime, scout } = await team();
  const reservationsFor = vi.spyOn(runtime.admission, "reservationsFor");
  // As under Next, cancelling waits for the sender.
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.alloc(200_000, " ")),
    cancel: () => new Promise(() => undefined),
  });
  const sent = { method: "POST", headers: scout.headers, body, duplex: "half" };
  const answer = serveMcp(runtime, new Request(`${url}/mcp`, sent));

  await eventually(() => expect(reservationsFor).toHaveBeenCalled());
  const [, stalled] = reservationsFor.mock.calls[0];
  stalled.abort();
  expect((await answer).status).toBe(400);
  const large = aReport({ payload: { notes: "word ".repeat(40_000) } });
  expect((await scout.rest("POST", "/reports", large)).status).toBe(201);
});
