import { expect, test } from "vitest";
import { eventually } from "#test/eventually";
import { aQuestion, ask, itemsOf, repliesOf } from "#test/questions";
import { serve, team, type Team } from "#test/server";
import { createDebriefClient } from "./client";

/** Asks in the background, and resolves once the client is waiting. */
async function asking({ url, runtime, owner, scout }: Team, changes = {}, options = {}) {
  const outcome = createDebriefClient({ url, key: scout.key }).ask(aQuestion(changes), options);
  outcome.catch(() => undefined);
  await eventually(() => expect(runtime.waiters.count()).toBe(1));
  const [item] = await itemsOf(owner);
  return { outcome, id: item.report_id };
}

test("it resolves with the outcome and the report's notes, and takes no other reply", async () => {
  const server = await team();
  const { owner, scout } = server;
  await owner.api.questions.answer.mutate({ id: await ask(scout, { title: "Earlier" }), option: "Approve" });
  const { outcome, id } = await asking(server);
  await owner.api.notes.create.mutate({ id, text: "Checking" });
  await owner.api.questions.answer.mutate({ id, decline: true });

  expect(await outcome).toMatchObject({ kind: "declined", option: null, notes: [{ text: "Checking" }] });
  expect(await repliesOf(scout, { only_new: true })).toMatchObject([{ option: "Approve" }]);
});

test("it goes on waiting through a restart of the server", async () => {
  const server = await team();
  const { outcome, id } = await asking(server);
  await server.stop();
  const { runtime } = await serve({ env: { ...server.env, PORT: new URL(server.url).port } });
  await eventually(() => expect(runtime.waiters.count()).toBe(1));
  await server.owner.api.questions.answer.mutate({ id, option: "Approve" });

  expect(await outcome).toMatchObject({ kind: "answer", option: "Approve", first_given_at: null });
});

test("a program that restarts picks up its question by its idempotency key", async () => {
  const server = await team();
  const crash = new AbortController();
  const { outcome, id } = await asking(server, { idempotency_key: "1042" }, { signal: crash.signal });
  crash.abort();
  await expect(outcome).rejects.toThrow();
  await eventually(() => expect(server.runtime.waiters.count()).toBe(0));
  await server.owner.api.questions.answer.mutate({ id, option: "Approve" });

  const client = createDebriefClient({ url: server.url, key: server.scout.key });
  const again = () => client.ask(aQuestion({ idempotency_key: "1042" }));
  expect(await again()).toMatchObject({ option: "Approve", first_given_at: null });
  expect(await again()).toMatchObject({ option: "Approve", first_given_at: expect.any(String) });
});

test("it throws when no outcome can come", async () => {
  const server = await team();
  const { outcome, id } = await asking(server);
  await server.scout.api.questions.withdraw.mutate({ id });
  await expect(outcome).rejects.toThrow("was withdrawn");

  const client = createDebriefClient({ url: server.url, key: server.scout.key });
  await expect(client.ask(aQuestion({ question: " " }))).rejects.toThrow("question is empty");
});
