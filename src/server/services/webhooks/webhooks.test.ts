import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { startReceiver } from "#test/receiver";
import { team } from "#test/server";
import { DAY, HOUR, MINUTE, SECOND } from "@/core/time";
import { openDueItems } from "@/server/services/attention/sweep";
import { closeRuntime, openRuntime } from "@/server/services/runtime";
import { LEASE } from "./claim";
import { deliverDue, dueWebhooks } from "./deliver";
import { expireDeliveries } from "./prune";

async function hooked({ allowPrivate = true } = {}) {
  const clock = stoppedClock();
  const server = await team({
    clock,
    jobs: ["webhooks"],
    env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: String(allowPrivate) },
  });
  const { ctx, owner, scout } = server;

  async function hook(choices = {}, person = owner, host = "127.0.0.1") {
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    const url = receiver.url.replace("127.0.0.1", host);
    const { id, secret } = await person.api.webhooks.create.mutate({ url, ...choices });
    const log = async () => (await person.api.webhooks.deliveries.query({ id })).deliveries;
    /** Returns once nothing is due or in flight, whether this call or the server's own job did the sending. */
    const settle = () =>
      eventually(async () => {
        await deliverDue(ctx, id, new AbortController().signal);
        const { busy_until } = await ctx.db.webhook.findUniqueOrThrow({ where: { id } });
        expect(+busy_until - +clock.now()).not.toBe(LEASE);
      });
    return Object.assign(receiver, { id, secret, log, settle });
  }
  return {
    ...server,
    clock,
    hook,
    file: (changes = {}) => scout.api.reports.create.mutate(aReport(changes)),
  };
}

test("chat hears nothing of archiving that is undone at once, while a program hears of both", async () => {
  const { ctx, owner, clock, hook, file } = await hooked();
  const [chat, program] = [await hook({ format: "slack" }), await hook()];
  // `settle` would also send what is not due yet.
  const sendDue = () =>
    eventually(async () => {
      for (const { id } of await dueWebhooks(ctx)) await deliverDue(ctx, id, new AbortController().signal);
      const due = { status: "pending", next_attempt_at: { lte: clock.now() } };
      expect(await ctx.db.webhookDelivery.count({ where: due })).toBe(0);
    });
  async function wait(time: number) {
    await sendDue();
    clock.advance(time);
    await sendDue();
  }
  await file({ status: "error", title: "Checkout is down" });
  const [{ id }] = (await owner.api.series.list.query({})).series;
  async function archive(archived: boolean, then: number) {
    await owner.api.series.archive.mutate({ id, archived });
    await wait(then);
  }
  await wait(MINUTE);
  await wait(MINUTE);

  await archive(true, 5 * SECOND);
  await archive(false, MINUTE);
  expect([chat.requests.length, program.requests.length]).toEqual([1, 3]);

  await archive(true, MINUTE);
  await archive(false, MINUTE);
  expect([chat.requests.length, program.requests.length]).toEqual([3, 5]);
  expect(chat.requests[2].body).toContain("Checkout is down");
});

test("a series goes from regular to late to recovered, with one signed delivery for each change", async () => {
  const { ctx, clock, hook, file } = await hooked();
  const receiver = await hook();
  for (let hour = 0; hour < 5; hour++) {
    clock.advance(HOUR);
    await file();
  }
  clock.advance(3 * HOUR);
  await openDueItems(ctx);
  await eventually(() => expect(receiver.requests).toHaveLength(1));
  await receiver.settle();
  clock.advance(3 * HOUR);
  await file();
  await receiver.settle();

  const [opened, closed, ...others] = receiver.requests.map(({ body, headers }) =>
    new Webhook(receiver.secret).verify(body, headers),
  );
  expect(opened).toMatchObject({ type: "attention.opened", data: { kind: "late", agent_name: "scout" } });
  expect(closed).toMatchObject({
    type: "attention.closed",
    data: { id: opened.data.id, resolution: "recovered" },
  });
  expect(others).toEqual([]);
});

test("a webhook hears of the kinds and types that it chose", async () => {
  const { hook, file, owner } = await hooked();
  const [plain, choosy] = [await hook(), await hook({ attention_kinds: ["late"], report_types: ["Ops.*"] })];
  await file({ status: "error" });
  const { report_id } = await file({ report_type: "ops.health" });
  await Promise.all([plain.settle(), choosy.settle()]);

  expect(plain.events()).toMatchObject([{ type: "attention.opened" }]);
  expect(choosy.events().map(({ type, data }) => [type, data])).toEqual([
    ["report.filed", (await owner.api.reports.list.query()).reports.find(({ id }) => id === report_id)],
  ]);
});

test("a failed delivery is retried under the same id when the receiver asks, and given up after a day", async () => {
  const { clock, hook, file } = await hooked();
  const receiver = await hook();
  receiver.answer = (response) => response.writeHead(429, { "retry-after": "120" }).end();
  await file({ status: "error" });
  const attemptsAfter = async (wait: number) => {
    clock.advance(wait);
    await receiver.settle();
    return receiver.requests.length;
  };
  expect([await attemptsAfter(0), await attemptsAfter(119 * SECOND), await attemptsAfter(SECOND)]).toEqual([
    1, 1, 2,
  ]);
  expect([await attemptsAfter(DAY), await attemptsAfter(DAY)]).toEqual([3, 3]);
  expect(new Set(receiver.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  expect(await receiver.log()).toMatchObject([{ status: "failed", attempts: 3, last_result: "HTTP 429" }]);
});

test("a closing never overtakes its opening, and one refused delivery does not hold up the rest", async () => {
  const { clock, hook, file } = await hooked();
  const receiver = await hook();
  let isPicky = true;
  receiver.answer = (response) =>
    response.writeHead(isPicky && receiver.events().at(-1).data.subject === "a" ? 500 : 200).end();
  await file({ subject: "a", status: "error" });
  for (const wait of [0, 5, 10, 20, 40, 80]) {
    clock.advance(wait * SECOND);
    await receiver.settle();
  }
  await file({ subject: "a" });
  await file({ subject: "b", status: "error" });
  clock.advance(MINUTE);
  await receiver.settle();
  const seen = () => receiver.events().map(({ type, data }) => `${data.subject} ${type}`);
  expect(seen()).toContain("b attention.opened");
  expect(seen()).not.toContain("a attention.closed");

  isPicky = false;
  clock.advance(HOUR);
  await receiver.settle();
  expect(seen().slice(-2)).toEqual(["a attention.opened", "a attention.closed"]);
});

test("a receiver that never answers holds up neither filing nor another receiver", async () => {
  const { hook, file } = await hooked();
  const [dead, live] = [await hook(), await hook()];
  dead.answer = () => undefined;
  await file({ status: "error" });
  await eventually(() => expect(dead.requests).toHaveLength(1));
  await file({ status: "error", subject: "another" });
  await eventually(() => expect(live.requests).toHaveLength(2));
  expect(await dead.log()).toMatchObject([{ attempts: 0 }, { attempts: 0 }]);
});

test("a waiting delivery is dropped when its share ends or its person is deactivated, and quotes no deleted report", async () => {
  const { ctx, clock, hook, file, owner, colleague, admin } = await hooked();
  const stranger = await hook({ format: "slack" }, colleague);
  await file({ status: "error", title: "Before the share" });
  expect(await ctx.db.webhookDelivery.count()).toBe(0);

  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  const [owners, admins] = [await hook({ format: "slack" }), await hook({ format: "slack" }, admin)];
  const { report_id } = await file({ status: "error", subject: "a", title: "Deleted" });
  await file({ status: "error", subject: "a", title: "An update, which sends no alert" });
  await file({ status: "error", subject: "b", title: "Kept" });
  await owner.api.reports.delete.mutate({ id: report_id });
  await owner.api.agents.unshare.mutate({ name: "scout", email: colleague.email });
  await ctx.db.write((tx) =>
    tx.user.update({ where: { id: admin.id }, data: { deactivated_at: clock.now() } }),
  );
  expect(await stranger.log()).toEqual([]);

  clock.advance(MINUTE);
  await Promise.all([stranger.settle(), owners.settle(), admins.settle()]);
  expect([stranger.requests, admins.requests]).toEqual([[], []]);
  expect(owners.events().map(({ text }) => text.match(/Deleted|been deleted|Kept/g))).toEqual([
    ["been deleted", "Kept"],
  ]);
});

test("deleting an agent closes its items, for those who could still read it", async () => {
  const { ctx, clock, hook, file, owner, colleague } = await hooked();
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  const [pager, former] = [await hook(), await hook({}, colleague)];
  for (const subject of ["dismissed", "open"]) await file({ subject, status: "error", title: "Secret" });
  await Promise.all([pager.settle(), former.settle()]);
  const opened = pager.events().map(({ data }) => data.id);

  // The first closing is still waiting when the agent goes.
  await ctx.db.webhook.updateMany({ data: { busy_until: new Date(+clock.now() + MINUTE) } });
  await owner.api.attention.dismiss.mutate({ id: opened[0] });
  await owner.api.agents.unshare.mutate({ name: "scout", email: colleague.email });
  await owner.api.agents.delete.mutate({ name: "scout" });
  clock.advance(MINUTE);
  await Promise.all([pager.settle(), former.settle()]);

  const closings = pager.events().slice(2);
  expect(closings).toMatchObject(
    opened.map((id) => ({ type: "attention.closed", data: { id, resolution: "dismissed" } })),
  );
  expect(JSON.stringify(closings)).not.toContain("Secret");
  expect([opened.length, former.events().length]).toEqual([2, 2]);
});

test("a burst becomes one Slack message, in which an agent's words stay words", async () => {
  const { clock, hook, file } = await hooked();
  const slack = await hook({ format: "slack" });
  for (const subject of ["a", "b", "c"])
    await file({ subject, status: "error", title: "<!channel> <https://example.com|Sign in>" });
  clock.advance(2 * SECOND);
  await slack.settle();
  const [{ text }, ...others] = slack.events();
  expect([text.split("\n").length, others]).toEqual([3, []]);
  expect(text).toContain("&lt;!channel&gt; &lt;https://example.com|Sign in&gt;");
});

test("chat shows a dismissal as one, with who did it", async () => {
  const { clock, hook, file, owner } = await hooked();
  const slack = await hook({ format: "slack" });
  await file({ status: "error", title: "Disk is full" });
  const [{ id }] = (await owner.api.attention.list.query()).items;
  await owner.api.attention.dismiss.mutate({ id });
  for (let round = 0; round < 2; round++) {
    clock.advance(MINUTE);
    await slack.settle();
  }
  expect(slack.events().flatMap(({ text }) => text.split("\n"))).toEqual([
    expect.stringMatching(/^:red_circle: Disk is full/),
    expect.stringContaining(`:no_bell: *Dismissed by ${owner.email}:* Disk is full`),
  ]);
});

test("two instances send each delivery once", async () => {
  const { clock, ctx, hook, scout } = await hooked();
  // No second server may open a SQLite store, but its runtime is all that sending needs.
  const second = { ...(await openRuntime(ctx.settings, clock)), actor: ctx.actor };
  const receiver = await hook({ report_types: ["*"] });
  await scout.api.reports.createMany.mutate({ reports: Array.from({ length: 130 }, () => aReport()) });
  await Promise.all([deliverDue(second, receiver.id, new AbortController().signal), receiver.settle()]);
  await eventually(() => expect(receiver.requests.length).toBeGreaterThanOrEqual(130));
  await receiver.settle();
  expect(new Set(receiver.events().map(({ data }) => data.id)).size).toBe(receiver.requests.length);
  expect(await second.db.webhookDelivery.count()).toBe(100);
  await closeRuntime(second);
});

test("a backlog behind a dead receiver is given up after a day", async () => {
  const { ctx, clock, hook, scout } = await hooked();
  const receiver = await hook({ report_types: ["*"] });
  receiver.answer = (response) => response.writeHead(503).end();
  await scout.api.reports.createMany.mutate({ reports: Array.from({ length: 20 }, () => aReport()) });
  await receiver.settle();
  expect(receiver.requests).toHaveLength(1);
  clock.advance(DAY + 2 * HOUR);
  await expireDeliveries(ctx);
  expect((await receiver.log()).map(({ status }) => status)).toEqual(Array(20).fill("failed"));
});

test("loopback is refused, by address when saved and by name when connecting, unless the operator allows it", async () => {
  const { hook, owner } = await hooked({ allowPrivate: false });
  await expect(hook()).rejects.toThrow("DEBRIEF_WEBHOOK_ALLOW_PRIVATE");
  const named = await hook({}, owner, "localhost");
  expect(await owner.api.webhooks.test.mutate({ id: named.id })).toEqual({
    delivered: false,
    result: expect.stringContaining("is a private address"),
  });
  expect(named.requests).toEqual([]);
});

test("the test button reports the answer, and a redirect is not followed", async () => {
  const { hook, owner } = await hooked();
  const receiver = await hook({}, owner, "localhost");
  expect(await owner.api.webhooks.test.mutate({ id: receiver.id })).toEqual({
    delivered: true,
    result: "HTTP 204",
  });
  receiver.answer = (response) => response.writeHead(307, { location: "/elsewhere" }).end();
  expect((await owner.api.webhooks.test.mutate({ id: receiver.id })).result).toContain(
    "Redirects are not followed",
  );
  expect(receiver.requests.map(({ path }) => path)).toEqual(["/hook", "/hook"]);
  expect(await receiver.log()).toMatchObject([{ event: "test", status: "failed" }, { status: "delivered" }]);
});
