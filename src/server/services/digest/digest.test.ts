import { expect, onTestFinished, test } from "vitest";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { unsubscribeLinkOf } from "#test/mail-server";
import { mailingTeam, sendDue } from "#test/mailing";
import { startReceiver } from "#test/receiver";
import { HOUR, MINUTE } from "@/core/time";
import { startJobs } from "@/server/jobs/jobs";
import { closeRuntime, openRuntime } from "@/server/services/runtime";

const DAILY = { cron: "0 8 * * *", timezone: "UTC" };

async function digesting() {
  const server = await mailingTeam();
  const { ctx, clock, owner, smtp } = server;
  await owner.rest("PUT", "/me/digest", DAILY);

  /** Sets the clock, and gives the text of the mail that then goes out. */
  async function at(moment: string) {
    const before = smtp.messages.length;
    clock.set(`2027-${moment}Z`);
    await sendDue(ctx);
    return smtp.messages.slice(before).map(({ text }) => text);
  }
  /** A first report of its own type, which a digest therefore names. */
  const news = (name: string) => server.file({ report_type: `news.${name}`, title: name });
  return { ...server, at, news };
}
const naming = (...names: string[]) => [
  expect.toSatisfy(
    (text: string) => String([...new Set(text.match(/(?<=news\.)\w+/g))].sort()) === String(names.sort()),
  ),
];

test("a digest comes at its time, covers the time since the last, and is skipped when there is nothing to say", async () => {
  const { at, news, owner } = await digesting();
  await news("monday");
  expect(await at("01-05T07:59")).toEqual([]);
  expect(await at("01-05T08:00")).toEqual(naming("monday"));
  // In the very millisecond of the digest, but after it.
  await news("tuesday");
  expect(await at("01-05T08:01")).toEqual([]);
  expect(await at("01-06T08:00")).toEqual(naming("tuesday"));
  expect(await at("01-07T08:00")).toEqual([]);
  expect((await owner.api.digest.get.query()).digest).toMatchObject({
    next_at: "2027-01-08T08:00:00.000Z",
    last: { status: "skipped" },
  });
  expect((await owner.api.catchUp.get.query()).series).toHaveLength(2);
});

test("a digest keeps its local time when the clocks change, and comes once on the night that they do", async () => {
  const { ctx, clock, owner, smtp, file } = await digesting();
  await file({ status: "error" });
  async function timesFrom(start: string) {
    clock.set(start);
    await owner.api.digest.set.mutate({ off: true });
    await owner.api.digest.set.mutate({ cron: "30 2 * * *", timezone: "Europe/Berlin" });
    const times = [];
    for (let step = 0; step < 2 * 54; step++) {
      clock.advance(30 * MINUTE);
      await sendDue(ctx);
      times.push(...smtp.messages.splice(0).map(() => clock.now().toISOString().slice(5, 16)));
    }
    return times;
  }
  // 02:30 does not happen on 28 March, and happens twice on 31 October.
  expect(await timesFrom("2027-03-27T00:00Z")).toEqual(["03-27T01:30", "03-28T01:00", "03-29T00:30"]);
  expect(await timesFrom("2027-10-30T00:00Z")).toEqual(["10-30T00:30", "10-31T00:30", "11-01T01:30"]);
});

test("a clock that steps back repeats no digest and hides no report", async () => {
  const { at, news } = await digesting();
  await news("before");
  expect(await at("01-05T08:00")).toEqual(naming("before"));
  await at("01-05T06:00");
  await news("during");
  expect(await at("01-05T08:00")).toEqual([]);
  expect(await at("01-06T08:00")).toEqual(naming("during"));
});

test("digests go on after a clock that ran months ahead is put right", async () => {
  const { at, news } = await digesting();
  await news("before");
  expect(await at("09-01T12:00")).toEqual(naming("before"));
  expect(await at("01-04T10:00")).toEqual([]);
  await news("after");
  expect(await at("01-05T08:00")).toEqual(naming("after"));
});

test("after days of downtime, several instances send one digest between them", async () => {
  const { ctx, clock, smtp, news } = await digesting();
  await news("monday");
  clock.set("2027-01-08T11:00Z");
  // No second server may open a SQLite store, but its runtime is all that sending needs.
  const second = { ...(await openRuntime(ctx.settings, clock)), actor: ctx.actor };
  await Promise.all([sendDue(ctx), sendDue(second), sendDue(ctx), sendDue(second)]);
  await news("friday");
  clock.advance(HOUR);
  await sendDue(second);
  await closeRuntime(second);
  expect(smtp.messages.map(({ text }) => text)).toEqual(naming("monday"));
});

test("a digest that is on its way when the server stops is not sent again after the restart", async () => {
  const { ctx, clock, smtp, news, at } = await digesting();
  await news("monday");
  clock.set("2027-01-05T08:00Z");
  const stop = startJobs(ctx, ["digests", "webhooks"]);
  let stopped: Promise<void> | undefined;
  smtp.refuseMessage = () => void (stopped = stop());
  await eventually(() => expect(stopped).toBeDefined());
  await stopped;
  expect([smtp.messages.length, await at("01-05T09:00")]).toEqual([1, []]);
});

test("a digest that waited for the mail server is made when it is sent, with the access of that moment", async () => {
  const { at, news, agent, admin, owner, smtp, scout } = await digesting();
  const ledger = await agent("ledger", admin);
  await admin.api.agents.share.mutate({ name: "ledger", email: owner.email });
  await ledger.api.reports.create.mutate(aReport({ report_type: "news.payroll", status: "error" }));
  await news("monday");
  const deleted = await scout.api.reports.create.mutate(aReport({ report_type: "news.mistake" }));
  await smtp.stop();
  await at("01-05T08:00");
  await news("tuesday");
  await at("01-06T08:00");
  expect((await owner.api.mail.get.query()).held_up).toMatchObject({ waiting: 1 });

  await admin.api.agents.unshare.mutate({ name: "ledger", email: owner.email });
  await owner.api.reports.delete.mutate({ id: deleted.report_id });
  await smtp.restart();
  expect(await at("01-06T08:10")).toEqual(naming("monday", "tuesday"));
  expect(smtp.messages[0].raw).not.toContain("ledger");
});

test("no digest goes to someone who may read nothing, or who was deactivated, even once reactivated", async () => {
  const { at, news, admin, owner, colleague, smtp } = await digesting();
  for (const person of [admin, colleague]) await person.api.digest.set.mutate(DAILY);
  await news("monday");
  await admin.api.people.deactivate.mutate({ email: owner.email });
  await at("01-05T08:00");
  await admin.api.people.reactivate.mutate({ email: owner.email });
  await at("01-06T08:00");
  expect(smtp.messages.flatMap(({ recipients }) => recipients)).toEqual([admin.email]);
});

test("a digest goes to a chat, about that webhook's agents alone, and ends with the webhook", async () => {
  const { at, news, agent, owner, colleague } = await digesting();
  const chat = await startReceiver();
  onTestFinished(chat.close);
  const hook = { url: chat.url, attention_kinds: [], agent_names: ["scout"] };
  const { id } = await owner.api.webhooks.create.mutate({ ...hook, format: "slack" });
  await owner.api.digest.set.mutate({ ...DAILY, webhook_id: id });
  await news("monday");
  await (await agent("ledger", owner)).api.reports.create.mutate(aReport({ report_type: "news.payroll" }));
  expect(await at("01-05T08:00")).toEqual([]);
  expect(chat.requests.map(({ body }) => body)).toEqual(naming("monday"));

  await expect(colleague.api.digest.set.mutate({ ...DAILY, webhook_id: id })).rejects.toThrow("no webhook");
  const program = await owner.api.webhooks.create.mutate(hook);
  await expect(owner.api.digest.set.mutate({ ...DAILY, webhook_id: program.id })).rejects.toThrow(
    "JSON webhook",
  );
  await owner.api.webhooks.delete.mutate({ id });
  expect(await owner.api.digest.get.query()).toEqual({ digest: null });
});

test("saving the same schedule as a digest comes due does not skip it, and one click ends it", async () => {
  const { at, news, clock, owner, smtp } = await digesting();
  await news("monday");
  clock.set("2027-01-05T08:00:02Z");
  await owner.api.digest.set.mutate(DAILY);
  expect(await at("01-05T08:00:03")).toEqual(naming("monday"));

  await news("tuesday");
  await fetch(unsubscribeLinkOf(smtp.messages[0]), { method: "POST", body: "List-Unsubscribe=One-Click" });
  expect([await at("01-06T08:00"), await owner.api.digest.get.query()]).toEqual([[], { digest: null }]);
});

test("a schedule that cannot be kept is refused with its cause, and changes nothing", async () => {
  const { owner } = await digesting();
  const faults: [object, string][] = [
    [{ cron: "0 8 * * *" }, "cron and timezone"],
    [{ ...DAILY, off: true }, "either"],
    [{ ...DAILY, timezone: "Berlin" }, "not a time zone"],
    [{ ...DAILY, cron: "08:00" }, "not a pattern"],
    [{ ...DAILY, cron: "0 8 31 2 *" }, "not a pattern"],
    [{ ...DAILY, cron: "*/5 * * * * 1-5" }, "more than once a minute"],
  ];
  for (const [sent, cause] of faults) await expect(owner.api.digest.set.mutate(sent)).rejects.toThrow(cause);
  expect((await owner.api.digest.get.query()).digest).toMatchObject(DAILY);
});
