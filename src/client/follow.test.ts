import { expect, onTestFinished, test, vi } from "vitest";
import type { Clients } from "#test/clients";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { faults, faultyProxy } from "#test/proxy";
import { serve, team } from "#test/server";
import { createDebriefClient, type ClientOptions, type FollowOptions, type Summary } from "./client";

/** Follows in the background until the test ends. */
function following(client: ClientOptions, cursor?: string, options?: FollowOptions) {
  const stop = new AbortController();
  const seen: Summary[] = [];
  const ended = (async () => {
    for await (const report of createDebriefClient(client).follow(cursor, {
      ...options,
      signal: stop.signal,
    }))
      seen.push(report);
  })().catch((error: unknown) => error);
  onTestFinished(() => stop.abort());

  // Shorter than the wait after which it looks unprompted, so that a silent socket fails the test.
  const sees = (ids: string[]) => eventually(() => expect(seen.map(({ id }) => id)).toEqual(ids));
  return { seen, sees, ended, stop: () => stop.abort() };
}

async function file(agent: Clients, count = 1, report_type = "team.notes") {
  const reports = Array.from({ length: count }, () => aReport({ report_type }));
  return (await agent.api.reports.createMany.mutate({ reports })).receipts.map(({ report_id }) => report_id);
}

test("it gives what was missed, then what is live, in order and once each", async () => {
  const { url, scout, owner } = await team();
  const ids = await file(scout, 450);
  const { sees } = following({ url, key: owner.key });
  for (let round = 0; round < 10; round++) ids.push(...(await file(scout, 7)));
  await sees(ids);

  ids.push(...(await file(scout)));
  await sees(ids);
});

test("it ends quietly when told to, and resumes from a report's cursor", async () => {
  const { url, scout, owner } = await team();
  const ids = await file(scout, 3);
  const first = following({ url, key: owner.key });
  await first.sees(ids);
  first.stop();
  expect(await first.ended).toBeUndefined();

  ids.push(...(await file(scout, 2)));
  await following({ url, key: owner.key }, first.seen[1].cursor).sees(ids.slice(2));
});

test("it outlasts a restart of the server, however short the client's own patience", async () => {
  const { url, scout, owner, env, stop } = await team();
  const ids = await file(scout);
  const onRetry = vi.fn();
  const { sees } = following({ url, key: owner.key, retryForMs: 0, onRetry });
  await sees(ids);

  await stop();
  await eventually(() => expect(onRetry).toHaveBeenCalled());
  await serve({ env: { ...env, PORT: new URL(url).port } });
  ids.push(...(await file(scout, 2)));
  await sees(ids);
});

test("it polls behind a proxy that carries no WebSocket", async () => {
  const { url, scout, owner } = await team();
  const ids = await file(scout);
  const { sees } = following({ url: await faultyProxy(url, faults.cut), key: owner.key });
  await sees(ids);

  ids.push(...(await file(scout)));
  await sees(ids);
});

test("it gives only what matches, and what its key may read", async () => {
  const { url, scout, owner, colleague, agent } = await team();
  const { sees } = following({ url, key: owner.key }, "0", { report_type: "ops.*" });
  await file(await agent("other", colleague), 1, "ops.health");
  await file(scout);
  await sees(await file(scout, 1, "ops.health"));
});

test("it throws when its key is revoked, or when the server was never reached", async () => {
  const { url, scout, owner, stop } = await team();
  const { id, key } = await owner.api.agents.createKey.mutate({ name: "scout" });
  const { sees, ended } = following({ url, key });
  await sees(await file(scout));
  await owner.api.agents.revokeKey.mutate({ name: "scout", id });
  expect(await ended).toMatchObject({ data: { code: "UNAUTHORIZED" } });

  await stop();
  expect(String(await following({ url, key, retryForMs: 0 }).ended)).toMatch(/Could not reach Debrief/);
});
