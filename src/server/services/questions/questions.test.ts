import { expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { aQuestion, ask, itemsOf, repliesOf } from "#test/questions";
import { team } from "#test/server";
import { DAY, HOUR } from "@/core/time";
import { rebuild } from "@/server/services/rebuild/rebuild";
import { sweep } from "@/server/services/retention/sweep";
import { expireQuestions } from "./expire";
import { pruneRedactedQuestions } from "./remove";

const plain = { question: null, options: null };

test("a question stays open until it is answered, whatever else happens to its series", async () => {
  const { owner, scout } = await team();
  const id = await ask(scout, { status: "warning" });
  await ask(scout, { ...plain, title: "All paid" });
  const [item, ...others] = await itemsOf(owner);
  await owner.api.series.archive.mutate({ id: item.series_id, archived: true });

  expect(others).toEqual([]);
  expect(await itemsOf(owner, "closed")).toEqual([]);
  expect((await owner.rest("POST", `/attention/${item.id}/dismiss`)).status).toBe(409);
  expect(await itemsOf(owner)).toMatchObject([
    {
      kind: "question",
      report_id: id,
      message: "Pay this invoice? (Invoice 1042 from Alder) — finance.invoice from scout",
      question: { state: "open", options: ["Approve", "Reject"] },
      can_reply: true,
    },
  ]);

  const answer = await owner.rest("POST", `/reports/${id}/answer`, { option: " approve", text: "By Friday" });
  const question = { state: "answered", option: "Approve", comment: "By Friday", by: owner.email };
  expect(answer.body).toMatchObject(question);
  expect(await owner.api.reports.get.query({ id })).toMatchObject({ question });
  expect(await itemsOf(owner)).toEqual([]);
  expect(await itemsOf(owner, "closed")).toMatchObject([{ resolution: "answered", question }]);
});

test("a warning that carries a question opens no second item, even when its series is checked again", async () => {
  const { owner, scout } = await team();
  await ask(scout, { status: "warning" });
  await owner.api.reports.delete.mutate({ id: await ask(scout, { ...plain, title: "All paid" }) });
  expect(await itemsOf(owner)).toMatchObject([{ kind: "question" }]);

  await ask(scout, { status: "error", title: "The bank refused us" });
  expect((await itemsOf(owner)).map(({ kind }) => kind)).toEqual(["question", "flagged", "question"]);
});

test("a warning opens its own item if its question ends with no person's word, unless it has passed", async () => {
  const clock = stoppedClock();
  const { ctx, owner, scout } = await team({ clock });
  const warn = (subject: string, changes = {}) =>
    ask(scout, { subject, status: "warning", title: "The disk is full", ...changes });

  await warn("expired", { answer_by: "1h" });
  await warn("recovered", { answer_by: "1h" });
  await ask(scout, { ...plain, subject: "recovered" });
  await ask(scout, { subject: "no warning", answer_by: "1h" });
  await scout.api.questions.withdraw.mutate({ id: await warn("withdrawn") });
  await owner.api.questions.answer.mutate({ id: await warn("answered"), option: "Reject" });
  await owner.api.questions.answer.mutate({ id: await warn("declined"), decline: true });
  await warn("repeat deleted");
  await owner.api.reports.delete.mutate({ id: await warn("repeat deleted") });
  await owner.api.reports.delete.mutate({ id: await warn("deleted") });
  clock.advance(2 * HOUR);
  await expireQuestions(ctx);

  const open = async () => (await itemsOf(owner)).map(({ kind, subject }) => `${kind} ${subject}`).sort();
  expect(await open()).toEqual(["flagged expired", "flagged repeat deleted", "flagged withdrawn"]);
  await ask(scout, { ...plain, subject: "expired" });
  expect(await open()).toEqual(["flagged repeat deleted", "flagged withdrawn"]);
});

test("a report is found by its question, after a rebuild too", async () => {
  const { ctx, owner, scout } = await team();
  const id = await ask(scout, { question: "Accept the fuel surcharge?" });
  await ask(scout);
  async function expectFound() {
    for (const search of ["surcharge", 'alder "fuel surcharge"'])
      expect((await owner.api.reports.list.query({ search })).reports).toMatchObject([
        { id, passage: { text: "Accept the fuel surcharge?" } },
      ]);
  }

  await expectFound();
  await rebuild(ctx);
  await expectFound();
});

test("an answer must be one that the question can take", async () => {
  const { owner, scout } = await team();
  const [choice, written] = [await ask(scout), await ask(scout, { options: [] })];
  const statusOf = async (id, body) => (await owner.rest("POST", `/reports/${id}/answer`, body)).status;

  for (const body of [{}, { option: "Maybe" }, { text: "Hm" }, { option: "Approve", decline: true }])
    expect(await statusOf(choice, body)).toBe(400);
  for (const body of [{ text: " " }, { option: "Approve", text: "Yes" }, { text: "x".repeat(2001) }])
    expect(await statusOf(written, body)).toBe(400);
  expect(await statusOf(await ask(scout, plain), { text: "Yes" })).toBe(404);
  expect(await repliesOf(scout)).toEqual([]);

  expect(await statusOf(written, { text: "Pay half" })).toBe(200);
  expect(await statusOf(choice, { decline: true, text: "Ask finance" })).toBe(200);
  expect(await repliesOf(scout)).toMatchObject([
    { kind: "declined", option: null, text: "Ask finance" },
    { kind: "answer", option: null, text: "Pay half" },
  ]);
});

test("the first answer wins, is audited without the report's words, and the second person is told of it", async () => {
  const { ctx, admin, owner, scout } = await team();
  const id = await ask(scout);
  const answers = await Promise.all([
    owner.rest("POST", `/reports/${id}/answer`, { option: "Approve" }),
    admin.rest("POST", `/reports/${id}/answer`, { option: "Reject" }),
  ]);

  const [won, lost] = answers.toSorted((a, b) => a.status - b.status);
  expect([won.status, lost.status]).toEqual([200, 409]);
  expect(lost.body.message).toBe(`${won.body.by} has already answered: "${won.body.option}".`);
  expect(await repliesOf(scout)).toMatchObject([{ option: won.body.option, by: won.body.by }]);
  const entries = await ctx.db.auditEntry.findMany({ where: { action: "question.answer" } });
  expect(entries).toMatchObject([{ target: id, actor: expect.stringContaining(won.body.by) }]);
  expect(entries[0].detail).not.toMatch(/Approve|Reject|Pay/);
});

test("a share lets a person reply only if it says so", async () => {
  const { owner, colleague, scout } = await team();
  const id = await ask(scout);
  const share = (email, more = {}) => owner.api.agents.share.mutate({ name: "scout", email, ...more });
  const noteAs = async (caller) => (await caller.rest("POST", `/reports/${id}/notes`, { text: "Hm" })).status;

  for (const email of [colleague.email, "everyone"]) {
    await share(email, { can_reply: true });
    expect(await noteAs(colleague)).toBe(201);
    expect(await noteAs(await colleague.readOnly())).toBe(403);
    expect(await colleague.api.reports.summary.query({ id })).toMatchObject({ can_reply: true });
    expect(await owner.api.agents.get.query({ name: "scout" })).toMatchObject({ reply_shared_with: [email] });

    await share(email);
    expect(await noteAs(colleague)).toBe(403);
    expect(await itemsOf(colleague)).toMatchObject([{ can_reply: false }]);
  }
  await share(colleague.email, { can_reply: true });
  await colleague.api.questions.answer.mutate({ id, option: "Reject" });
  expect(await repliesOf(scout, { limit: 1 })).toMatchObject([{ option: "Reject", by: colleague.email }]);
});

test("a question that expires is never approved, even before the job has closed it", async () => {
  const clock = stoppedClock();
  const { ctx, owner, scout } = await team({ clock });
  const sent = aQuestion({ answer_by: "2027-01-04T10:00:00Z", idempotency_key: "once" });
  const { report_id: id } = await scout.api.reports.create.mutate(sent);
  clock.advance(HOUR);

  expect((await owner.rest("POST", `/reports/${id}/answer`, { option: "Approve" })).status).toBe(409);
  await expireQuestions(ctx);
  expect(await repliesOf(scout)).toMatchObject([{ kind: "expired", report_id: id, option: null, by: null }]);
  expect(await itemsOf(owner, "closed")).toMatchObject([{ resolution: "expired" }]);

  // A retry still gets its receipt, but no new question may be born expired.
  expect(await scout.api.reports.create.mutate(sent)).toMatchObject({ report_id: id, duplicate: true });
  await expect(ask(scout, { answer_by: "2026-01-04" })).rejects.toThrow("has passed: it is now 2027-01-04");
});

test("an agent withdraws its question, unless it has been answered", async () => {
  const { owner, scout } = await team();
  const [open, answered] = [await ask(scout), await ask(scout, { title: "Another" })];
  await owner.api.questions.answer.mutate({ id: answered, option: "Approve" });

  for (let tries = 0; tries < 2; tries++)
    expect((await scout.tool("withdraw_question", { report_id: open })).body).toEqual({ success: true });
  expect((await scout.rest("DELETE", `/reports/${answered}/question`)).status).toBe(409);
  expect((await owner.rest("POST", `/reports/${open}/answer`, { option: "Approve" })).status).toBe(409);
  expect(await itemsOf(owner)).toEqual([]);
  expect(await scout.api.replies.list.query({ report_id: open, wait_seconds: 50 })).toMatchObject({
    replies: [],
    question_state: "withdrawn",
  });
});

test("a question asked again is the same one only while it is open and all its evidence matches", async () => {
  const { agent, owner, scout } = await team();
  const [first, second] = await Promise.all([ask(scout), ask(scout, { options: "Approve, Reject" })]);
  const third = await scout.api.reports.create.mutate(aQuestion({ answer_by: "2h" }));
  expect(third.warnings).toEqual([expect.stringContaining("already open, with no answer_by")]);
  expect(await itemsOf(owner)).toHaveLength(1);

  const others = [
    { payload: { supplier: "Alder", amount_usd: 12_000 } },
    { question: "Pay this invoice twice?" },
    { options: ["Approve"] },
    { title: "Invoice 1043 from Alder" },
    { subject: "Europe" },
  ];
  for (const changes of others) await ask(scout, changes);
  await ask(await agent("clerk", owner));
  await owner.api.questions.answer.mutate({ id: second, option: "Approve" });

  expect(await itemsOf(owner)).toHaveLength(others.length + 1);
  expect(await repliesOf(scout)).toHaveLength(1);
  for (const report_id of [first, second, third.report_id])
    expect(await repliesOf(scout, { report_id })).toMatchObject([{ kind: "answer", option: "Approve" }]);
  expect(await repliesOf(scout, { report_id: await ask(scout) })).toEqual([]);
});

test("an idempotency key cannot be used again for another question", async () => {
  const { scout } = await team();
  await ask(scout, { idempotency_key: "a" });
  await expect(ask(scout, { idempotency_key: "a", question: "Refund it?" })).rejects.toThrow("other content");
});

test("an agent may have 50 questions open, and a person can clear them at once", async () => {
  const { owner, scout } = await team();
  const many = (count, from = 0) => ({
    reports: Array.from({ length: count }, (_, index) => aQuestion({ title: `Invoice ${from + index}` })),
  });
  const { receipts } = await scout.api.reports.createMany.mutate(many(49));
  await expect(scout.api.reports.createMany.mutate(many(2, 49))).rejects.toThrow(
    "reports[1]: This agent has 50",
  );
  const last = await ask(scout);
  await expect(ask(scout, { title: "One more" })).rejects.toMatchObject({ data: { code: "CONFLICT" } });
  await ask(scout);
  await ask(scout, plain);

  await owner.api.questions.answer.mutate({ id: last, option: "Approve" });
  const ids = [last, "gone", ...receipts.map((receipt) => receipt.report_id)];
  expect(await owner.api.questions.declineMany.mutate({ ids, text: "Stale" })).toEqual({ declined: 49 });
  expect(await itemsOf(owner)).toEqual([]);
  const kinds = (await repliesOf(scout)).map(({ kind }) => kind);
  expect(kinds).toEqual([...Array(49).fill("declined"), "answer"]);
  await ask(scout, { title: "One more" });
});

test("deleting a report tells the agent how its question ended, and keeps none of its words", async () => {
  const clock = stoppedClock();
  const { ctx, owner, scout } = await team({ clock });
  await owner.api.webhooks.create.mutate({ url: "https://example.com/hook", replies: true });
  const [heard, unheard, open] = [
    await ask(scout),
    await ask(scout, { title: "B" }),
    await ask(scout, { title: "C" }),
  ];
  await owner.api.questions.answer.mutate({ id: heard, option: "Approve" });
  await repliesOf(scout);
  await owner.api.questions.answer.mutate({ id: unheard, option: "Reject" });
  for (const id of [heard, unheard, open]) await owner.api.reports.delete.mutate({ id });

  expect(await repliesOf(scout, { report_id: open })).toMatchObject([{ kind: "deleted", by: owner.email }]);
  expect(await repliesOf(scout)).toMatchObject([
    { kind: "deleted", report_id: open, question: null },
    { kind: "answer", report_id: unheard, question: null, option: "Reject" },
  ]);
  const deliveries = await ctx.db.webhookDelivery.findMany();
  expect(deliveries).toHaveLength(9);
  const stored = [deliveries, await ctx.db.question.findMany(), await ctx.db.attentionItem.findMany()];
  expect(JSON.stringify(stored)).not.toContain("Pay this");

  clock.advance(101 * DAY);
  await pruneRedactedQuestions(ctx);
  expect(await repliesOf(scout)).toEqual([]);
});

test("an agent with open questions and notes can be deleted, and its successor inherits none", async () => {
  const { agent, owner, scout } = await team();
  await owner.api.notes.create.mutate({ id: await ask(scout), text: "Hm" });
  await owner.api.agents.delete.mutate({ name: "scout" });

  expect(await itemsOf(owner)).toEqual([]);
  expect(await repliesOf(await agent("scout", owner))).toEqual([]);
});

test("retention spares a report while its question is open", async () => {
  const clock = stoppedClock();
  const { ctx, owner, scout } = await team({ clock, env: { DEBRIEF_RETENTION_DAYS: "1" } });
  const id = await ask(scout);
  await ask(scout, plain);
  clock.advance(2 * DAY);
  expect(await sweep(ctx)).toBe(1);

  await owner.api.questions.answer.mutate({ id, option: "Approve" });
  expect(await sweep(ctx)).toBe(1);
  expect(await repliesOf(scout)).toMatchObject([{ kind: "answer", option: "Approve" }]);
});
