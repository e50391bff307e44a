import { expect, onTestFinished } from "vitest";
import { clients, PASSWORD, signIn, visitorOf } from "./clients";
import { AS_SELF, connectApp } from "./connector";
import { aReport } from "./examples";
import { at } from "./instances";
import { startMailServer } from "./mail-server";
import { startReceiver } from "./receiver";
import { team } from "./server";

/** A team with one of each kind of access. `revoke` ends them all, and `expectRevoked` checks a restored server. */
export async function teamToRevokeFrom() {
  const smtp = await startMailServer();
  onTestFinished(smtp.stop);
  const server = await team({ env: { ...smtp.env, DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });
  const { admin, owner, colleague, scout, person, agent } = server;
  const [leaver, demoted] = [await person("leaver"), await person("demoted", "admin")];
  const [open, passed] = [await agent("open", owner, { read_fleet: true }), await agent("passed", colleague)];
  for (const filer of [scout, open, passed]) await filer.api.reports.create.mutate(aReport());
  const leaked = await owner.api.agents.createKey.mutate({ name: "scout" });
  await owner.api.agents.share.mutate({ name: "scout", email: colleague.email });
  await owner.api.agents.share.mutate({ name: "open", email: "everyone" });
  const receiver = await startReceiver();
  const webhook = await owner.api.webhooks.create.mutate({ url: receiver.url }).finally(receiver.close);
  await owner.api.mail.update.mutate({ attention_kinds: ["late"], report_types: ["*"] });
  await owner.api.digest.set.mutate({ cron: "0 8 * * *", timezone: "UTC" });
  const [oldBrowser, browser] = [await owner.browser(), await owner.browser()];
  const [revokedLink, keptLink] = [
    await admin.api.links.createWall.mutate(),
    await admin.api.links.createWall.mutate(),
  ];
  const app = await connectApp(server.url, await admin.browser(), AS_SELF);

  async function revoke() {
    const { connections } = await admin.api.connections.mine.query();
    await admin.api.connections.revokeMine.mutate({ id: connections[0]?.id ?? "" });
    await admin.api.links.revoke.mutate({ id: revokedLink.id });
    await owner.api.agents.revokeKey.mutate({ name: "scout", id: leaked.id });
    await owner.api.agents.unshare.mutate({ name: "scout", email: colleague.email });
    await owner.api.agents.unshare.mutate({ name: "open", email: "everyone" });
    await owner.api.agents.setReadFleet.mutate({ name: "open", read_fleet: false });
    await owner.api.webhooks.delete.mutate({ id: webhook.id });
    await owner.api.mail.update.mutate({ attention_kinds: ["late", "flagged"], report_types: [] });
    await owner.api.digest.set.mutate({ off: true });
    await browser.api.account.changePassword.mutate({
      current_password: PASSWORD,
      new_password: "a newer passphrase",
    });
    await admin.api.people.deactivate.mutate({ email: leaver.email });
    await admin.api.people.setRole.mutate({ email: demoted.email, role: "member" });
    await admin.api.agents.changeOwner.mutate({ name: "passed", email: (await person("newcomer")).email });
    // A grant, as an intruder might have made. The restore undoes it.
    await admin.api.people.setRole.mutate({ email: colleague.email, role: "admin" });
  }

  async function expectRevoked(restored: { url: string }) {
    const { url } = restored;
    const reportsOf = async (reader: typeof scout) =>
      (await at(restored, reader).api.reports.list.query()).reports.length;
    const statusWith = async (headers: Record<string, string>) =>
      (await clients(url, headers).rest("GET", "/reports")).status;

    expect(await Promise.all([admin, scout, open, colleague, demoted].map(reportsOf))).toEqual([
      3, 1, 1, 0, 0,
    ]);
    const credentials = [
      { authorization: `Bearer ${leaked.key}` },
      leaver.headers,
      oldBrowser.headers,
      browser.headers,
      visitorOf(revokedLink).headers,
      // A link that still works is known, and may not list reports.
      visitorOf(keptLink).headers,
    ];
    expect(await Promise.all(credentials.map((headers) => statusWith({ ...headers, origin: url })))).toEqual([
      401, 401, 401, 200, 401, 403,
    ]);
    expect((await at(restored, owner).api.webhooks.list.query()).webhooks).toEqual([]);
    expect(await at(restored, owner).api.mail.get.query()).toMatchObject({
      attention_kinds: ["late"],
      report_types: [],
    });
    expect(await at(restored, owner).api.digest.get.query()).toEqual({ digest: null });
    expect(await statusWith(app.headers)).toBe(401);
    for (const { email } of [owner, leaver]) await expect(signIn(url, email)).rejects.toThrow();
    await signIn(url, owner.email, "a newer passphrase");
  }
  return { ...server, leakedKey: `key ${leaked.key.slice(0, 10)}… of scout`, revoke, expectRevoked };
}
