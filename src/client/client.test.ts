import { expect, test, vi } from "vitest";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { faults, faultyProxy } from "#test/proxy";
import { serve, team } from "#test/server";
import { listen } from "@/server/gateway/listener";
import { json, send } from "@/server/http/reply";
import { createDebriefClient, isDebriefError, paginate } from "./client";

async function all<Item>(items: AsyncIterable<Item>) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

test("a report is filed and read back, and two alike are two reports", async () => {
  const { url, scout } = await team();
  const client = createDebriefClient({ url: `${url}/`, key: `${scout.key}\n` });
  const report = { ...aReport(), payload: { at: new Date(0) } };
  const [first, second] = [await client.report(report), await client.report(report)];

  expect(second.report_id).not.toBe(first.report_id);
  expect((await client.getReport(first.report_id)).payload).toEqual({ at: "1970-01-01T00:00:00.000Z" });
});

test("a report's own idempotency key holds from one call to the next", async () => {
  const { url, scout } = await team();
  const client = createDebriefClient({ url, key: scout.key });
  const { report_id } = await client.report(aReport({ idempotency_key: "monday" }));
  expect(await client.report(aReport({ idempotency_key: "monday" }))).toMatchObject({ report_id });
});

test.for(Object.entries(faults))("reports are filed once when the answer is lost: %s", async ([, fault]) => {
  const { url, scout } = await team();
  const through = async () =>
    createDebriefClient({ url: await faultyProxy(url, fault), key: scout.key, timeoutMs: 3000 });

  const receipts = [
    await (await through()).report(aReport()),
    ...(await (await through()).reportMany([aReport(), aReport()])),
  ];
  const { reports } = await scout.api.reports.list.query({ after: "0" });
  expect(reports.map(({ id }) => id)).toEqual(receipts.map(({ report_id }) => report_id));
  expect(receipts.map(({ duplicate }) => duplicate)).toEqual([true, true, true]);
});

test.for(["drop", "badGateway"] as const)(
  "a change that may have been made is not repeated: %s",
  async (name) => {
    const { url, owner } = await team();
    const client = createDebriefClient({ url: await faultyProxy(url, faults[name]), key: owner.key });

    await expect(client.api.agents.createKey.mutate({ name: "scout" })).rejects.toThrow(/reach Debrief|502/);
    expect((await owner.api.agents.keys.query({ name: "scout" })).keys).toHaveLength(2);
  },
);

test("a change is not repeated after a 503, since its commit may have landed", async () => {
  const { url, owner } = await team();
  const proxy = await faultyProxy(url, (response) => response.writeHead(503).end());
  const { api } = createDebriefClient({ url: proxy, key: owner.key });

  await expect(api.agents.createKey.mutate({ name: "scout" })).rejects.toThrow("503");
  expect((await owner.api.agents.keys.query({ name: "scout" })).keys).toHaveLength(2);
});

test("a change waits for a server that is starting", async () => {
  const { port, open, close } = await listen({ port: 0, host: "127.0.0.1" });
  const onRetry = () => open((_, response) => send(response, json(200, { result: { data: { name: "b" } } })));
  const { api } = createDebriefClient({ url: `http://127.0.0.1:${port}`, key: "dbf_a", onRetry });
  expect(await api.agents.create.mutate({ name: "b" }).finally(close)).toEqual({ name: "b" });
});

test("any call waits for a server that is down", async () => {
  const { url, owner, env, stop } = await team();
  await stop();
  const onRetry = vi.fn();
  const creating = createDebriefClient({ url, key: owner.key, onRetry }).api.agents.create.mutate({
    name: "b",
  });
  await eventually(() => expect(onRetry).toHaveBeenCalled());

  await serve({ env: { ...env, PORT: new URL(url).port } });
  expect(await creating).toMatchObject({ name: "b" });
});

test("past the rate limit it waits as long as it is told to, or fails at once if that is too long", async () => {
  const { url, scout } = await team({ env: { DEBRIEF_RATE_LIMIT: "1" } });
  await scout.api.reports.create.mutate(aReport());

  const hasty = createDebriefClient({ url, key: scout.key, retryForMs: 6000 });
  const error = await hasty.report(aReport()).catch((error) => error);
  expect(isDebriefError(error) && error.data).toMatchObject({ code: "TOO_MANY_REQUESTS" });

  const stop = new AbortController();
  const onRetry = vi.fn((_: { pauseMs: number }) => stop.abort());
  const { api } = createDebriefClient({ url, key: scout.key, onRetry });
  await expect(api.reports.create.mutate(aReport(), { signal: stop.signal })).rejects.toThrow(/abort/);
  expect(onRetry.mock.calls[0][0].pauseMs).toBeGreaterThan(6000);
});

test("a 503 is tried again, and a refusal that would not change is not", async () => {
  const { url, scout } = await team();
  const onRetry = vi.fn();
  const proxy = await faultyProxy(url, (response) => response.writeHead(503, { "retry-after": 1 }).end());
  const client = createDebriefClient({ url: proxy, key: scout.key, onRetry });

  await expect(client.getReport("none")).rejects.toMatchObject({ data: { code: "NOT_FOUND" } });
  expect(onRetry.mock.calls).toEqual([[{ cause: "The server answered 503", pauseMs: 1000 }]]);
});

test("lists are paged to their end", async () => {
  const { url, scout, owner, agent } = await team();
  await agent("chief", owner);
  const titles = ["a", "b", "c", "d", "e"];
  await scout.api.reports.createMany.mutate({
    reports: [...titles.map((title) => aReport({ title })), aReport({ report_type: "other.notes" })],
  });
  const { api, listReports } = createDebriefClient({ url, key: owner.key });

  const reports = await all(listReports({ report_type: "team.*", limit: 2 }));
  expect(reports.map(({ title }) => title)).toEqual(titles.toReversed());
  const agents = paginate(
    (cursor) => api.agents.list.query({ cursor, limit: 1 }),
    (page) => page.agents,
  );
  expect((await all(agents)).map(({ name }) => name).sort()).toEqual(["chief", "scout"]);
});

test.for([
  [{ url: "localhost:3000", key: "dbf_a" }, /^url must be/],
  [{ url: "http://localhost:3000", key: undefined }, /^key must be/],
  [{ url: "http://localhost:3000", key: "dbf_a\nb" }, /^key must be/],
] as const)("%o is refused at once", ([options, message]) => {
  expect(() => createDebriefClient(options as never)).toThrow(message);
});
