import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport, examples } from "#test/examples";
import { startReceiver } from "#test/receiver";
import { team } from "#test/server";
import { MINUTE } from "@/core/time";
import { deliverDue } from "./deliver";

/** No job runs: nothing is sent until `send` is called. */
async function hooked(choices = {}) {
  const clock = stoppedClock();
  const server = await team({ clock, env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const { webhooks } = server.owner.api;
  const { id, secret } = await webhooks.create.mutate({ url: receiver.url, ...choices });
  return {
    ...{ ...server, receiver, id, secret },
    file: (changes = {}) => server.scout.api.reports.create.mutate(aReport(changes)),
    update: (changes) => webhooks.update.mutate({ id, ...changes }),
    listed: async () => (await webhooks.list.query()).webhooks[0],
    send() {
      clock.advance(MINUTE);
      return deliverDue(server.ctx, id, new AbortController().signal);
    },
  };
}

test.each(["slack", "discord", "teams"])("%s gets a report's change line and its content", async (format) => {
  const { receiver, file, send } = await hooked({ format, report_types: ["*"] });
  await file({ payload: { errors: 3 } });
  await send();
  await file({ payload: { errors: 40 } });
  await file(examples.brief);
  await send();
  const [first, second] = receiver.requests.map(({ body }) => body);
  expect(first).not.toContain("Since the last report");
  expect(second).toMatch(/Errors 3 → 40.*match Northgate's new price.*Reply to Alder Freight/);
});

test("a webhook from before there was content sends none until its owner turns it on", async () => {
  const { ctx, owner, receiver, id, file, send, update } = await hooked();
  await owner.api.webhooks.delete.mutate({ id });
  // Only the columns that version 0.1.0 had.
  const stored = { id, user_id: owner.id, url: receiver.url, format: "slack", secret: "whsec_c2VjcmV0" };
  const choices = {
    attention_kinds: "[]",
    report_types: '["*"]',
    created_at: new Date(0),
    busy_until: new Date(0),
  };
  await ctx.db.write((tx) => tx.webhook.create({ data: { ...stored, ...choices } }));

  const report = { payload: { errors: 3, leads: [{ name: "Alder" }, { name: "Birch" }] } };
  await update({ attention_kinds: ["late"] });
  const { url } = await file(report);
  await send();
  await update({ with_content: true });
  await file(report);
  await send();
  const [before, after] = receiver.events().map(({ text }) => text);
  expect(before).toBe(`:page_facing_up: scout: A report · Errors 3 <${url}|Open>`);
  expect(after).toContain("Birch");
});

test.each([
  ["slack", "Cost $12.50"],
  ["json", '"unit":"USD cents"'],
])("with content off, %s gets a report's numbers in the units that its owner set", async (format, shown) => {
  const { ctx, owner, receiver, file, send, update } = await hooked({ format, with_content: false });
  await file({ payload: { cost: 1000 } });
  const { id } = await ctx.db.series.findFirstOrThrow();
  await owner.rest("PATCH", `/series/${id}/settings`, { numbers: [{ metric: "cost", unit: "USD cents" }] });
  await update({ report_types: ["*"] });
  await file({ payload: { cost: 1250 } });
  await send();
  expect(receiver.requests.map(({ body }) => body)).toEqual([expect.stringContaining(shown)]);
});

test("JSON gains `content` and changes nothing else, for a report of any size", async () => {
  const { owner, receiver, secret, file, send } = await hooked({ report_types: ["*"], with_content: true });
  const leads = Array.from({ length: 5000 }, (_, at) => ({ name: `Firm ${at}`, score: at }));
  await file({ payload: { leads } });
  await file({ payload: { leads: [...leads, { name: "Alder", score: 1 }] } });
  await eventually(async () => {
    await send();
    expect(receiver.requests).toHaveLength(2);
  });
  const { body, headers } = receiver.requests[1];
  const { content, ...summary } = new Webhook(secret).verify(body, headers).data;
  expect(summary).toEqual((await owner.api.reports.list.query()).reports[0]);
  expect(content).toEqual({
    changes: expect.stringContaining("1 new lead"),
    text: expect.stringMatching(/Firm 9 — Score: 9\n\n…and 4,991 more rows$/),
  });
});

test("a webhook that names its agents hears of no other, not even what was waiting", async () => {
  const { owner, colleague, receiver, file, send, update, listed } = await hooked();
  await owner.api.agents.create.mutate({ name: "other" });
  await colleague.api.agents.create.mutate({ name: "private" });
  await file({ status: "error", subject: "waiting" });
  await update({ agent_names: [" Other", "other"] });
  await file({ status: "error", subject: "left out" });
  for (const name of ["scoot", "private"])
    await expect(update({ agent_names: [name] })).rejects.toThrow("no such agent");
  await expect(update({ agent_names: [] })).rejects.toThrow("null for all");
  expect((await listed()).agent_names).toEqual(["other"]);

  await owner.api.agents.delete.mutate({ name: "other" });
  await update({ agent_names: ["other", "scout"] });
  await file({ status: "error", subject: "named" });
  await update({ agent_names: null });
  await send();
  expect(receiver.events().map(({ data }) => data.subject)).toEqual(["named"]);
  expect((await listed()).agent_names).toBeNull();
});

test("what waits behind a failing receiver goes to the new URL, under the new secret", async () => {
  const { owner, receiver, id, secret: old, file, send, update, listed } = await hooked();
  receiver.answer = (response) => response.writeHead(429, { "retry-after": "7200" }).end();
  await file({ status: "error" });
  await send();
  await expect(update({ url: "example.com" })).rejects.toThrow("https://");

  const { secret } = await owner.api.webhooks.replaceSecret.mutate({ id });
  await update({ url: `${receiver.url}/new?token=hidden` });
  expect(await listed()).toMatchObject({ url: `${receiver.url}/new?…`, failing: false });
  await send();
  const { path, body, headers } = receiver.requests[1];
  expect(path).toBe("/hook/new?token=hidden");
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "attention.opened" });
  expect(() => new Webhook(old).verify(body, headers)).toThrow();
});

test("410 stops a webhook until it is resumed, and only its person's pages hear of it", async () => {
  const { owner, admin, receiver, id, file, send, listed } = await hooked();
  const [own, others] = [await owner.listen(), await admin.listen()];
  receiver.answer = (response) => response.writeHead(410).end();
  await file({ status: "error", subject: "refused" });
  await send();
  expect((await listed()).stopped_at).not.toBeNull();
  await file({ status: "error", subject: "while stopped" });
  await send();
  expect(receiver.requests).toHaveLength(1);
  await eventually(() => {
    expect(own.heard).toContainEqual({ event: "webhook_changed" });
    expect(others.heard.filter(({ event }) => event === "agent_report")).toHaveLength(2);
  });
  expect(others.heard).not.toContainEqual({ event: "webhook_changed" });

  receiver.answer = (response) => response.end();
  await owner.api.webhooks.resume.mutate({ id });
  await file({ status: "error", subject: "resumed" });
  await send();
  const subjects = receiver.events().map(({ data }) => data.subject);
  expect(subjects.at(-1)).toBe("resumed");
  expect(subjects).not.toContain("while stopped");
  expect(await listed()).toMatchObject({ stopped_at: null, failing: false });
});

test("a pasted chat URL sets the format, and is never shown again", async () => {
  const { owner, update, listed } = await hooked({ attention_kinds: [] });
  await update({ url: " https://discord.com/api/webhooks/1/secret-token\n" });
  expect(await listed()).toMatchObject({
    format: "discord",
    url: "https://discord.com/…oken",
    with_content: false,
  });

  await owner.rest("POST", "/webhooks", {
    url: "https://acme.webhook.office.com/webhookb2/secret",
    attention_kinds: [],
  });
  const { webhooks } = await owner.api.webhooks.list.query();
  expect(webhooks).toContainEqual(expect.objectContaining({ format: "teams", with_content: true }));
  expect(JSON.stringify(webhooks)).not.toContain("secret");
});

test("a chat hears a question and its answer once, though it also hears of replies", async () => {
  const { owner, receiver, file, send } = await hooked({ format: "slack", replies: true });
  const { report_id: id, url } = await file({ question: "Ship it?", options: ["Yes", "No"] });
  await send();
  await owner.api.questions.answer.mutate({ id, option: "No", text: "Wait for <!here>" });
  await send();
  await owner.api.notes.create.mutate({ id, text: "Good work" });
  await send();
  expect(receiver.events().map(({ text }) => text.split("\n"))).toEqual([
    [`:question: *Question:* Ship it? — team.notes from scout <${url}|Answer>`, "○ Yes", "○ No"],
    [expect.stringMatching(/\*Answered by .+:\* Ship it\? → No/), "> Wait for &lt;!here&gt;"],
    [expect.stringContaining(`*Note by ${owner.email}:*`), "> Good work"],
  ]);
});
