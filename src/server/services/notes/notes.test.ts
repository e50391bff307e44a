import { expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { repliesOf } from "#test/questions";
import { team } from "#test/server";
import { DAY } from "@/core/time";
import { sweep } from "@/server/services/retention/sweep";

const leads = (...companies: string[]) => companies.map((company, index) => ({ company, score: 90 - index }));

async function withLeads(options = {}) {
  const server = await team(options);
  const { owner, scout } = server;
  const file = async (payload) =>
    (await scout.api.reports.create.mutate(aReport({ payload, with_replies: false }))).report_id;
  const id = await file({ leads: leads("Alder", "Birch"), lost: leads("Alder", "Cedar") });
  const { series_id } = await owner.api.reports.summary.query({ id });
  const onRows = async (filters = {}) =>
    (await owner.api.notes.ofRows.query({ id: series_id, ...filters })).notes.map(({ text }) => text);
  return { ...server, id, file, onRows };
}

test("every reader sees a note live, and when the agent has been given it", async () => {
  const { id, owner, colleague, scout } = await withLeads();
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  const { heard, socket } = await colleague.listen();
  const changes = (count) =>
    eventually(() => expect(heard.filter(({ event }) => event === "replies_changed")).toHaveLength(count));
  const seen = () => colleague.api.notes.list.query({ id });

  const note = await owner.api.notes.create.mutate({ id, text: " Too few.\r\nTry harder. " });
  expect(note).toMatchObject({ text: "Too few.\nTry harder.", by: owner.email, row: null, can_delete: true });
  await changes(1);
  expect(await seen()).toEqual({
    notes: [{ ...note, can_delete: false }],
    next_cursor: null,
    can_reply: false,
  });

  expect(await repliesOf(scout)).toMatchObject([
    { id: note.id, kind: "note", report_id: id, question: null },
  ]);
  await changes(2);
  expect((await seen()).notes).toMatchObject([{ first_given_at: expect.any(String) }]);

  await owner.api.notes.delete.mutate({ id: note.id });
  await changes(3);
  expect((await seen()).notes).toEqual([]);
  expect(await repliesOf(scout)).toEqual([]);
  socket.close();
});

test("a row's notes follow it through its series, and stay with its table", async () => {
  const { id, owner, scout, file, onRows } = await withLeads();
  await owner.api.notes.create.mutate({ id, row: "alder ", text: "A bad lead" });
  await owner.api.notes.create.mutate({ id, row: "Alder", block: "lost", text: "Good riddance" });
  const later = await file({ data: { Leads: leads("Dogwood", "Birch", "ALDER") } });
  await owner.api.notes.create.mutate({ id: later, row: "Alder", text: "Still bad" });
  await owner.api.notes.create.mutate({ id: later, row: "Birch", text: "Call them" });

  expect(await onRows({ row: "Alder" })).toEqual(["Still bad", "A bad lead"]);
  expect(await onRows()).toEqual(["Call them", "Still bad", "A bad lead"]);
  expect(await onRows({ block: "lost" })).toEqual(["Good riddance"]);
  expect(await repliesOf(scout, { after: "0", limit: 1 })).toMatchObject([
    { row: "Alder", text: "A bad lead" },
  ]);
});

test("a note needs words, and a row that the report has", async () => {
  const { id, owner } = await withLeads();
  const bodies = [
    { text: " \n" },
    { text: "Hm", row: "Cedar" },
    { text: "Hm", block: "lost" },
    { text: "Hm", row: "Alder", block: "won" },
  ];
  for (const body of bodies)
    expect((await owner.rest("POST", `/reports/${id}/notes`, body)).status).toBe(400);
});

test("a row's note outlives retention while its series has reports, but not a deletion by hand", async () => {
  const clock = stoppedClock();
  const { ctx, id, owner, scout, file, onRows } = await withLeads({
    clock,
    env: { DEBRIEF_RETENTION_DAYS: "1" },
  });
  await owner.api.notes.create.mutate({ id, text: "On the report" });
  await owner.api.notes.create.mutate({ id, row: "Alder", text: "On the row" });
  clock.advance(2 * DAY);
  await file({ leads: leads("Alder", "Birch") });
  const wrong = await file({ leads: leads("Alder", "Secret") });
  await owner.api.notes.create.mutate({ id: wrong, row: "Secret", text: "Not ours" });

  await sweep(ctx);
  await owner.api.reports.delete.mutate({ id: wrong });
  expect(await onRows()).toEqual(["On the row"]);
  expect(await repliesOf(scout)).toHaveLength(1);

  clock.advance(2 * DAY);
  await sweep(ctx);
  expect(await repliesOf(scout)).toEqual([]);
});

test("a deleted note is not sent to a webhook", async () => {
  const { ctx, id, owner } = await withLeads();
  await owner.api.webhooks.create.mutate({ url: "https://example.com/hook", replies: true });
  const note = await owner.api.notes.create.mutate({ id, text: "Oops" });
  expect(await ctx.db.webhookDelivery.count()).toBe(1);
  await owner.api.notes.delete.mutate({ id: note.id });
  expect(await ctx.db.webhookDelivery.count()).toBe(0);
});
