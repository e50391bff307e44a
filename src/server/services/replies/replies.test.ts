import { expect, onTestFinished, test } from "vitest";
import { bearer, clients } from "#test/clients";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { aQuestion, ask, repliesOf } from "#test/questions";
import { startReceiver } from "#test/receiver";
import { team } from "#test/server";
import { HOUR } from "@/core/time";

async function withNotes(count: number, options = {}) {
  const server = await team(options);
  const { owner, scout, runtime } = server;
  const { report_id: id } = await scout.api.reports.create.mutate(aReport());
  const note = (text: string) => owner.api.notes.create.mutate({ id, text });
  for (let index = 1; index <= count; index++) await note(String(index));
  const waiting = (size: number) => eventually(() => expect(runtime.waiters.count()).toBe(size));
  return { ...server, id, note, waiting };
}

const texts = (replies) => replies?.map(({ text }) => text);

test("an agent asks over MCP and waits, a person answers, and the agent goes on", async () => {
  const { owner, scout, note, waiting } = await withNotes(0);
  const { report_id } = (await scout.tool("report", aQuestion({ options: '["Approve","Reject"]' }))).body;
  expect((await scout.tool("get_replies", { report_id, wait_seconds: "0.01" })).body).toMatchObject({
    replies: [],
    question_state: "open",
  });

  const heard = scout.tool("get_replies", { report_id, wait_seconds: 300 });
  await waiting(1);
  await note("About something else");
  await owner.api.notes.create.mutate({ id: report_id, text: "Looking" });
  await owner.api.questions.answer.mutate({ id: report_id, option: "Approve", text: "By Friday" });

  expect((await heard).body.replies).toEqual([
    {
      id: expect.any(String),
      kind: "answer",
      report_id,
      question: "Pay this invoice?",
      option: "Approve",
      text: "By Friday",
      row: null,
      by: owner.email,
      at: expect.any(String),
      first_given_at: null,
    },
    expect.objectContaining({ kind: "note", text: "Looking" }),
  ]);
  expect((await scout.mcp()).getInstructions()).toContain("`get_replies` before starting work");
});

test("reading uses no reply up, and just one of many calls is told that it is new", async () => {
  const { scout } = await withNotes(1);
  const pages = await Promise.all(Array.from({ length: 8 }, () => repliesOf(scout)));

  expect(pages.map(texts)).toEqual(Array(8).fill(["1"]));
  expect(pages.flat().filter((reply) => reply.first_given_at === null)).toHaveLength(1);
  expect(await repliesOf(scout, { only_new: true })).toEqual([]);
});

test("replies page both ways, and only those on the page count as given", async () => {
  const { scout } = await withNotes(5);
  const newest = await scout.api.replies.list.query({ limit: 2 });
  expect(texts(newest.replies)).toEqual(["5", "4"]);
  expect(texts(await repliesOf(scout, { limit: 1, cursor: newest.next_cursor }))).toEqual(["3"]);

  const oldest = await scout.api.replies.list.query({ limit: 1, after: "0" });
  expect(texts(oldest.replies)).toEqual(["1"]);
  const rest = await repliesOf(scout, { after: oldest.next_cursor });
  expect(rest.map((reply) => reply.first_given_at === null)).toEqual([true, false, false, false]);
});

test("long replies are never cut to fit a tool's result", async () => {
  const { scout, note } = await withNotes(0);
  const long = "語".repeat(2000);
  for (let index = 0; index < 9; index++) await note(long);

  const given = [...(await scout.tool("report", aReport())).body.replies];
  for (let calls = 0; calls < 3; calls++)
    given.push(...(await scout.tool("get_replies", { only_new: true })).body.replies);
  expect(texts(given)).toEqual(Array(9).fill(long));
});

test("a receipt carries up to five new replies, and a retry repeats them as given", async () => {
  const { scout } = await withNotes(7);
  const file = (changes = {}) => scout.api.reports.create.mutate(aReport(changes));
  expect(await file({ with_replies: false })).not.toHaveProperty("replies");
  expect((await scout.tool("report", { ...aReport(), with_replies: "false" })).body).not.toHaveProperty(
    "replies",
  );

  const first = await file({ idempotency_key: "a" });
  expect(first.replies).toMatchObject([..."12345"].map((text) => ({ text, first_given_at: null })));
  const retried = await file({ idempotency_key: "a" });
  expect(retried.replies).toMatchObject(
    [..."12345"].map((text) => ({ text, first_given_at: expect.any(String) })),
  );

  const { receipts } = await scout.api.reports.createMany.mutate({ reports: [aReport(), aReport()] });
  expect(receipts.map(({ replies }) => texts(replies))).toEqual([["6", "7"], undefined]);
  expect(await file()).not.toHaveProperty("replies");
});

test("neither a key that only files nor another agent is given any", async () => {
  const { ctx, url, id, agent, owner, scout } = await withNotes(1);
  const made = await owner.api.agents.createKey.mutate({ name: "scout" });
  await ctx.db.write((tx) => tx.key.update({ where: { id: made.id }, data: { files_only: true } }));
  const filer = clients(url, bearer(made.key));
  const chief = await agent("chief", owner, { read_fleet: true });

  const receipt = await filer.api.reports.create.mutate(aQuestion());
  expect(receipt).not.toHaveProperty("replies");
  expect(receipt.warnings).toEqual([expect.stringContaining("will not be given the answer")]);
  expect((await filer.rest("GET", "/replies")).status).toBe(403);
  expect(await repliesOf(chief)).toEqual([]);
  expect((await chief.rest("GET", `/replies?report_id=${id}`)).status).toBe(404);
  expect(await repliesOf(scout)).toMatchObject([{ first_given_at: null }]);
});

test("without a report, a wait ends with any new reply and not with an old one", async () => {
  const { scout, note, waiting } = await withNotes(1);
  const { next_cursor } = await scout.api.replies.list.query({ after: "0", wait_seconds: 50 });
  const waits = [
    repliesOf(scout, { wait_seconds: 50 }),
    repliesOf(scout, { wait_seconds: 50, after: next_cursor }),
  ];
  await waiting(2);
  await note("2");
  expect((await Promise.all(waits)).map(texts)).toEqual([["2", "1"], ["2"]]);

  await note("3");
  expect(texts(await repliesOf(scout, { wait_seconds: 50, only_new: true }))).toEqual(["3"]);
});

test("a wait ends when its question expires", async () => {
  const clock = stoppedClock();
  const { scout, waiting } = await withNotes(0, { clock, jobs: ["questions"] });
  const heard = repliesOf(scout, { report_id: await ask(scout, { answer_by: "1 hour" }), wait_seconds: 50 });
  await waiting(1);
  clock.advance(HOUR);
  expect(await heard).toMatchObject([{ kind: "expired" }]);
});

test("a key that is revoked during a wait is given nothing", async () => {
  const { url, owner, scout, note, waiting } = await withNotes(0);
  const { id, key } = await owner.api.agents.createKey.mutate({ name: "scout" });
  const heard = clients(url, bearer(key)).rest("GET", "/replies?wait_seconds=50");
  await waiting(1);
  await owner.api.agents.revokeKey.mutate({ name: "scout", id });
  await note("Secret");

  expect((await heard).status).toBe(401);
  expect(await repliesOf(scout)).toMatchObject([{ first_given_at: null }]);
});

test("a caller who has gone is not counted as given the answer", async () => {
  const { owner, scout, waiting } = await withNotes(0);
  const report_id = await ask(scout);
  await owner.api.notes.create.mutate({ id: report_id, text: "Looking" });
  const input = { report_id, wait_seconds: 50 };
  const call = { name: "get_replies", arguments: input };
  const leaving = new AbortController();
  const [closing, cancelling] = [await scout.mcp(), await scout.mcp()];
  const calls = Promise.allSettled([
    scout.api.replies.list.query(input, { signal: leaving.signal }),
    closing.callTool(call),
    cancelling.callTool(call, undefined, { signal: leaving.signal }),
  ]);
  await waiting(3);
  await closing.close();
  await waiting(2);
  leaving.abort();
  await calls;
  await waiting(0);

  await owner.api.questions.answer.mutate({ id: report_id, option: "Approve" });
  expect(await repliesOf(scout)).toMatchObject([{ first_given_at: null }, { first_given_at: null }]);
});

test("reports are filed while many calls wait, and stopping the server answers them all", async () => {
  const { scout, stop, waiting } = await withNotes(0);
  const report_id = await ask(scout);
  const waits = Array.from({ length: 200 }, () =>
    scout.rest("GET", `/replies?report_id=${report_id}&wait_seconds=50`),
  );
  await waiting(200);
  await scout.api.reports.create.mutate(aReport());
  await waiting(200);

  await stop();
  for (const { body } of await Promise.all(waits)) expect(body).toMatchObject({ question_state: "open" });
});

test("a webhook hears of a question and its end, and of replies only if it asks to", async () => {
  const options = { jobs: ["webhooks"], env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } };
  const { owner, scout } = await withNotes(0, options);
  const [alerts, workflow] = [await startReceiver(), await startReceiver()];
  onTestFinished(() => [alerts, workflow].forEach((receiver) => receiver.close()));
  await owner.api.webhooks.create.mutate({ url: alerts.url });
  await owner.api.webhooks.create.mutate({ url: workflow.url, attention_kinds: [], replies: true });
  const id = await ask(scout);
  await owner.api.questions.answer.mutate({ id, option: "Reject" });

  await eventually(() => {
    expect(alerts.events()).toMatchObject([
      { type: "attention.opened", data: { kind: "question", question: { options: ["Approve", "Reject"] } } },
      { type: "attention.closed", data: { resolution: "answered", question: { option: "Reject" } } },
    ]);
    expect(workflow.events()).toMatchObject([
      {
        type: "reply.created",
        data: { kind: "answer", agent_name: "scout", report_id: id, option: "Reject" },
      },
    ]);
  });
  expect(await repliesOf(scout)).toMatchObject([{ first_given_at: null }]);
});
