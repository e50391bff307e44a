import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bearer, clients, PASSWORD } from "#test/clients";
import { aReport } from "#test/examples";
import { sendDue } from "#test/mailing";
import { startReceiver } from "#test/receiver";
import { HOUR } from "@/core/time";
import { sql } from "@/server/platform/db/sql";
import { rebuild, rebuildIfDue } from "@/server/services/rebuild/rebuild";
import { sweep } from "@/server/services/retention/sweep";
import { getStorage } from "@/server/services/storage/usage";
import { ASKS_MUCH, expectSameAnswers } from "./answers";
import { releases } from "./frozen";
import { DAYS } from "./series";
import { clientOf, storeOf, upgraded } from "./thaw";

describe.for(releases())("on the store that %s left,", (release) => {
  const start = async () => upgraded(await storeOf(release));

  test("every caller gets the answers that it gave, before a rebuild and after", ASKS_MUCH, async () => {
    const server = await start();
    await expectSameAnswers(server);
    expect((await rebuild(server.ctx)).failed).toEqual([]);
    expect(await sweep(server.ctx)).toBe(0);
    await expectSameAnswers(server);
  });

  test("every report opens, is found, and gives its rows a history", async () => {
    const { ctx, owner } = await start();
    expect((await owner.reports.list.query({ search: "3uwq" })).reports).toMatchObject([{ title: "Sliced" }]);
    await rebuildIfDue(ctx);
    for (const { id } of await ctx.db.report.findMany({ where: { agent_name: "untidy" } })) {
      await owner.views.get.query({ id });
      await owner.changes.get.query({ id });
    }
    const [{ id }] = (await owner.series.list.query({ report_type: "sales.leads" })).series;
    const { metrics } = await owner.series.trend.query({ id, row: "Firm 1", metric: "score" });
    expect(metrics[0].points.map(({ value }) => value)).toEqual(
      Array.from({ length: DAYS }, (_, day) => 51 + day),
    );
    const [large] = (await owner.series.list.query({ subject: "Large" })).series;
    expect(await owner.rows.list.query({ id: large.id })).toMatchObject({ total: 3000 });
  });

  test("Storage counts the reports that were already there", async () => {
    const { ctx } = await start();
    const stored = await ctx.db.report.aggregate({ _count: true, _sum: { size_bytes: true } });
    expect(await getStorage(ctx)).toMatchObject({ reports: stored._count, bytes: stored._sum.size_bytes });
  });

  test("an agent that sends a report again gets its first receipt", async () => {
    const { notes, as } = await start();
    for (const { caller, body, report_id } of notes.filed) {
      const again = await as(caller).rest("POST", "/reports", body);
      expect.soft(again.body, body.slice(0, 300)).toMatchObject({ report_id, duplicate: true });
    }
    const failed = JSON.parse(notes.filed.find(({ body }) => body.includes("A run that failed"))?.body ?? "");
    expect((await as("untidy").rest("POST", "/reports", { ...failed, status: "warning" })).status).toBe(409);
  });

  test("passwords, invitations and an app's refresh token still work", async () => {
    const { url, notes, as } = await start();
    const signIn = (email: string) =>
      clients(url, { origin: notes.url }).rest("POST", "/auth/sign-in/email", { email, password: PASSWORD });
    await clients(url).api.people.redeemLink.mutate({ token: notes.invitation, password: PASSWORD });
    const statuses = [];
    for (const name of ["colleague", "invited", "leaver"])
      statuses.push((await signIn(`${name}@example.com`)).status === 200);
    expect(statuses).toEqual([true, true, false]);

    expect((await as("app").tool("report", aReport())).body).toMatchObject({ agent_name: "scout" });
    vi.setSystemTime(Date.now() + 2 * HOUR);
    const refreshed = await fetch(`${url}/api/auth/oauth2/token`, {
      method: "POST",
      body: new URLSearchParams({
        grant_type: "refresh_token",
        resource: `${notes.url}/mcp`,
        ...notes.oauth,
      }),
    });
    const app = clients(url, bearer((await refreshed.json()).access_token));
    expect((await app.tool("report", aReport())).body).toMatchObject({ agent_name: "scout" });
  });

  test("what was queued for a webhook is sent, as it was and under the same secret", async () => {
    const { ctx, notes } = await start();
    const { id, secret, refused } = notes.webhook;
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    await ctx.db.write((tx) => tx.sql.run(sql`UPDATE webhooks SET url = ${receiver.url} || '/' || format`));
    const queued = await ctx.db.webhookDelivery.count({ where: { webhook_id: id, status: "pending" } });
    vi.setSystemTime(Date.now() + HOUR);
    for (let turn = 0; turn < queued; turn++) await sendDue(ctx);

    const signed = receiver.requests.filter(({ path }) => path === "/hook/json");
    expect(signed).toHaveLength(queued);
    for (const { body, headers } of signed) new Webhook(secret).verify(body, headers);
    const again = signed.find(({ headers }) => headers["webhook-id"] === refused.id);
    expect(JSON.parse(again?.body ?? "")).toMatchObject(JSON.parse(refused.body));
    expect(receiver.requests.filter(({ path }) => path === "/hook/slack")).toHaveLength(1);
    expect(await ctx.db.webhookDelivery.count({ where: { status: { not: "delivered" } } })).toBe(0);
  });

  test("its client files, reads, and follows on from a cursor that it gave", async () => {
    const { url, notes } = await start();
    const { createDebriefClient, isDebriefError, paginate } = await clientOf(release);
    const [scout, reader] = ["scout", "read-only key"].map((caller) =>
      createDebriefClient({ url, key: notes.callers[caller].authorization.replace("Bearer ", "") }),
    );
    const { body } = notes.answers.find(
      ({ caller, path }) => caller === "owner" && path.startsWith("/reports?agent_name=scout"),
    );
    const [last, beforeLast] = body.reports;
    const following = reader.follow(beforeLast.cursor, { agent_name: "scout" });
    onTestFinished(() => void following.return());
    expect((await following.next()).value).toMatchObject({ id: last.id });

    const next = following.next();
    const receipts = [await scout.report(aReport()), ...(await scout.reportMany([aReport(), aReport()]))];
    const heard = [await next, await following.next(), await following.next()];
    expect(heard.map(({ value }) => value?.id)).toEqual(receipts.map(({ report_id }) => report_id));
    expect(await reader.getReport(receipts[0].report_id)).toMatchObject(aReport());

    const listed = [];
    for await (const { id } of reader.listReports({ report_type: "sales.leads", limit: 5 })) listed.push(id);
    expect(new Set(listed).size).toBe(DAYS);
    const names = [];
    const agents = paginate(
      (cursor) => reader.api.agents.list.query({ cursor, limit: 3 }),
      (page) => page.agents,
    );
    for await (const { name } of agents) names.push(name);
    expect(names).toEqual(["crawler", "inherited", "scout", "untidy"]);
    await expect(reader.report(aReport())).rejects.toSatisfy(
      (error) => isDebriefError(error) && error.data?.code === "FORBIDDEN",
    );
  });
});
