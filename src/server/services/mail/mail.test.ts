import { expect, onTestFinished, test } from "vitest";
import { makeCertificate } from "#test/certificate";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { linksIn, smtpError, startMailServer, unsubscribeLinkOf } from "#test/mail-server";
import { mailingTeam } from "#test/mailing";
import { team } from "#test/server";
import { DAY, HOUR, MINUTE } from "@/core/time";
import { startJobs } from "@/server/jobs/jobs";
import { readSettings } from "@/server/platform/settings";
import { expireDeliveries } from "@/server/services/webhooks/prune";
import { needsTls } from "./smtp";

const ALERTS = { attention_kinds: ["flagged" as const] };
const oneClick = (url: string, body: BodyInit = new URLSearchParams({ "List-Unsubscribe": "One-Click" })) =>
  fetch(url, { method: "POST", body, redirect: "manual" });

test("the server's own job mails an alert to the person who chose it, and to no one else", async () => {
  const { ctx, clock, owner, colleague, smtp, file } = await mailingTeam();
  for (const person of [owner, colleague]) await person.rest("PATCH", "/me/mail", ALERTS);
  const { url } = await file({ status: "error", title: "Disk is full" });
  clock.advance(MINUTE);
  const stop = startJobs(ctx, ["webhooks"]);
  await eventually(() => expect(smtp.messages).not.toEqual([])).finally(stop);

  const [alert, ...others] = smtp.messages;
  expect([alert.recipients, others]).toEqual([[owner.email], []]);
  expect(alert.subject).toContain("Disk is full");
  expect(alert.from?.value).toEqual([{ name: "Debrief", address: "debrief@example.com" }]);
  expect(linksIn(alert)).toContain(url);
  expect(alert.html).toContain(url);
  expect(alert.headers.get("auto-submitted")).toBe("auto-generated");
  expect((await owner.api.webhooks.list.query()).webhooks).toEqual([]);
});

test("a brief can be read whole in a mail of its own, however many routine reports come with it", async () => {
  const { owner, scout, smtp, file, pass } = await mailingTeam();
  await owner.api.mail.update.mutate({ report_types: ["*"] });
  const paragraphs = Array.from({ length: 25 }, (_, n) => `Point ${n + 1} of the morning is worth reading.`);
  await scout.api.reports.createMany.mutate({
    reports: Array.from({ length: 40 }, () => aReport({ report_type: "ops.uptime", title: "All up" })),
  });
  await file({ report_type: "chief.brief", title: "Morning brief", payload: paragraphs.join("\n\n") });
  await pass();

  expect(smtp.messages.map(({ subject }) => subject)).toEqual([
    expect.stringMatching(/All up.*39 more/),
    expect.stringContaining("Morning brief"),
  ]);
  for (const part of [smtp.messages[1].text, smtp.messages[1].html])
    expect(paragraphs.filter((paragraph) => !String(part).includes(paragraph))).toEqual([]);
});

test("an agent's words stay text in the headers and the body, and a long report stays under Gmail's limit", async () => {
  const { owner, smtp, file, pass } = await mailingTeam();
  await owner.api.mail.update.mutate({ report_types: ["*"] });
  const title = "Größe <img src=x>\r\nBcc: other@example.com =?UTF-8?B?aGk=?=";
  await file({
    title,
    payload: `<script>alert(1)</script>\n\n.\n\n${"日本語の長い段落です。\n\n".repeat(8000)}`,
  });
  await pass();

  const [{ recipients, headers, subject, html, raw }] = smtp.messages;
  expect([recipients, headers.has("bcc")]).toEqual([[owner.email], false]);
  expect(subject).toMatch(/Größe <img src=x> +Bcc: other@example\.com =.?\?UTF-8\?B\?aGk=/);
  expect(html).not.toMatch(/<(script|img|svg)/);
  const encodedHtml = raw.slice(raw.indexOf("Content-Type: text/html"));
  expect(encodedHtml.length).toBeLessThan(100_000);
});

test("a mail server that is down for days loses nothing, and the settings say so meanwhile", async () => {
  const { ctx, admin, owner, smtp, clock, file, pass } = await mailingTeam();
  await owner.api.mail.update.mutate(ALERTS);
  await smtp.stop();
  for (const subject of ["first", "second", "third"]) {
    await file({ subject, status: "error", title: `The ${subject} fault` });
    await pass();
    clock.advance(DAY + 2 * HOUR);
    await expireDeliveries(ctx);
  }
  const holdUp = { waiting: 3, reason: expect.stringContaining("mail server is down") };
  expect((await owner.api.mail.get.query()).held_up).toMatchObject(holdUp);
  expect((await admin.api.mail.heldUp.query()).mailboxes).toMatchObject([{ ...holdUp, email: owner.email }]);

  await smtp.restart();
  await pass();
  expect(smtp.messages.map(({ text }) => [...new Set(text?.match(/\w+ fault/g))])).toEqual([
    ["first fault", "second fault", "third fault"],
  ]);
  expect((await owner.api.mail.get.query()).held_up).toBeNull();
});

test("a refused recipient is tried again under the same Message-ID, and holds up no one else", async () => {
  const { admin, owner, smtp, file, pass } = await mailingTeam();
  for (const person of [admin, owner]) await person.api.mail.update.mutate(ALERTS);
  smtp.refuseRecipient = (address) =>
    address === owner.email ? smtpError(550, "Mailbox is full") : undefined;
  await file({ status: "error" });
  await pass();
  expect(smtp.messages.flatMap(({ recipients }) => recipients)).toEqual([admin.email]);
  expect((await owner.api.mail.get.query()).held_up?.reason).toContain("550 Mailbox is full");

  const ids: unknown[] = [];
  smtp.refuseRecipient = () => undefined;
  smtp.refuseMessage = ({ messageId }) =>
    ids.push(messageId) === 1 ? smtpError(451, "Try later") : undefined;
  await pass(5);
  expect([smtp.to(owner.email).length, ids.length, new Set(ids).size]).toEqual([1, 2, 1]);
});

test("an alert that a filter refuses does not keep back those that came with it", async () => {
  const { owner, smtp, file, pass } = await mailingTeam();
  await owner.api.mail.update.mutate(ALERTS);
  smtp.refuseMessage = ({ text }) => (text?.includes("Lottery") ? smtpError(554, "Spam") : undefined);
  for (const title of ["Lottery", "Disk is full"]) await file({ subject: title, title, status: "error" });
  await pass(6);
  expect(smtp.messages.map(({ subject }) => subject)).toEqual([expect.stringContaining("Disk is full")]);
  expect((await owner.api.mail.get.query()).held_up).toMatchObject({ waiting: 1 });
});

test("what piled up while every message was refused arrives as a few mails, with each alert in one", async () => {
  const { owner, scout, smtp, clock, pass } = await mailingTeam();
  await owner.api.mail.update.mutate(ALERTS);
  smtp.refuseMessage = () => smtpError(554, "The sender is not verified");
  const titles = Array.from({ length: 70 }, (_, n) => `Fault ${n} here`);
  await scout.api.reports.createMany.mutate({
    reports: titles.map((title) => aReport({ title, subject: title, status: "error" })),
  });
  await pass(6);

  smtp.refuseMessage = () => undefined;
  clock.advance(HOUR);
  await pass();
  expect(smtp.messages).toHaveLength(2);
  expect(smtp.messages.flatMap(({ text }) => [...new Set(text?.match(/Fault \d+ here/g))])).toEqual(titles);
});

test("waiting mail is dropped when its reader loses the agent, or is deactivated", async () => {
  const { admin, owner, colleague, person, smtp, file, pass } = await mailingTeam();
  const leaver = await person("leaver");
  await pass();
  for (const { email, api } of [colleague, leaver]) {
    await owner.api.agents.share.mutate({ name: "scout", email });
    await api.mail.update.mutate({ ...ALERTS, report_types: ["*"] });
  }
  await owner.api.mail.update.mutate(ALERTS);
  smtp.messages.length = 0;
  await file({ status: "error" });
  await owner.api.agents.unshare.mutate({ name: "scout", email: colleague.email });
  await admin.api.people.deactivate.mutate({ email: leaver.email });
  await pass();
  expect(smtp.messages.flatMap(({ recipients }) => recipients)).toEqual([owner.email]);
});

test("a scanner that fetches every link unsubscribes no one, and one POST stops that kind of mail alone", async () => {
  const { owner, smtp, file, pass, url } = await mailingTeam();
  await owner.api.mail.update.mutate({ ...ALERTS, report_types: ["scout.*"] });
  await file({ report_type: "scout.brief" });
  await pass();
  const [report] = smtp.messages;
  const link = unsubscribeLinkOf(report);
  expect(report.raw).toContain("List-Unsubscribe-Post: List-Unsubscribe=One-Click");
  expect(linksIn(report)).toContain(link);

  for (const each of linksIn(report).filter((address) => address.startsWith(url)))
    for (const method of ["GET", "HEAD"]) await fetch(each, { method });
  expect((await oneClick(link.replace(/.$/, "x"))).status).toBe(404);
  expect((await owner.api.mail.get.query()).report_types).toEqual(["scout.*"]);

  // Both are waiting when the person unsubscribes.
  await file({ report_type: "scout.brief", status: "error", title: "Still an alert" });
  const form = new FormData();
  form.set("List-Unsubscribe", "One-Click");
  expect([(await oneClick(link)).status, (await oneClick(link, form)).status]).toEqual([200, 200]);
  await pass();
  expect(await owner.api.mail.get.query()).toMatchObject({ ...ALERTS, report_types: [] });
  expect(smtp.messages.slice(1).map(unsubscribeLinkOf)).toEqual([expect.stringContaining("list=alerts")]);
});

test("the test button signs in over TLS, and names a wrong password or an untrusted certificate", async () => {
  const certificate = makeCertificate();
  onTestFinished(certificate.remove);
  const smtp = await startMailServer({
    key: certificate.key,
    cert: certificate.cert,
    secure: true,
    authOptional: false,
    onAuth: ({ username, password }, _, done) =>
      password === "p#ss/word" ? done(null, { user: username }) : done(smtpError(535, "Bad credentials")),
  });
  onTestFinished(smtp.stop);
  async function tryWith(password: string, query = "?tls.rejectUnauthorized=false") {
    const DEBRIEF_SMTP_URL = `smtps://me%40example.com:${encodeURIComponent(password)}@127.0.0.1:${smtp.port}${query}`;
    const { owner } = await team({ env: { ...smtp.env, DEBRIEF_SMTP_URL } });
    return owner.api.mail.test.mutate();
  }

  expect(await tryWith("p#ss/word")).toMatchObject({ delivered: true });
  expect((await tryWith("wrong")).result).toMatch(/refused the user name or password: 535/);
  expect((await tryWith("p#ss/word", "")).result).toContain("self-signed certificate");
  expect(smtp.messages).toHaveLength(1);
});

test.each([
  ["smtp://me:secret@smtp.example.com:587", true],
  ["smtp://me:secret@smtp.example.com?requireTLS=false", false],
  ["smtp://me:secret@localhost:1025", false],
  ["smtp://relay.example.com", false],
])("%s must be encrypted: %s", (url, expected) => expect(needsTls(url)).toBe(expected));

test("without mail all else works, and asking for mail says how to turn it on", async () => {
  const { admin, owner, ctx } = await team();
  expect(await admin.api.people.invite.mutate({ email: "new@example.com" })).toMatchObject({ mailed: false });
  expect(await owner.api.mail.get.query()).toMatchObject({ available: false, held_up: null });
  await expect(owner.api.mail.update.mutate(ALERTS)).rejects.toThrow("DEBRIEF_SMTP_URL");
  await expect(owner.api.digest.set.mutate({ cron: "0 8 * * *", timezone: "UTC" })).rejects.toThrow(
    "DEBRIEF_SMTP_URL",
  );
  expect(await ctx.db.webhook.count()).toBe(0);
});

test("wrong mail settings stop the server at start, and the message never repeats a password", () => {
  const from = (DEBRIEF_MAIL_FROM: string) =>
    readSettings({ DEBRIEF_SMTP_URL: "smtp://localhost", DEBRIEF_MAIL_FROM }).mail?.from;
  expect(from('"Acme, Inc." <bot@example.com>')).toEqual({ name: "Acme, Inc.", address: "bot@example.com" });
  expect(from("bot@example.com")).toEqual({ name: "Debrief", address: "bot@example.com" });
  expect(() => from("Debrief")).toThrow("DEBRIEF_MAIL_FROM: must be an address");
  expect(() => from("")).toThrow("DEBRIEF_MAIL_FROM: must be set");
  for (const DEBRIEF_SMTP_URL of [
    "smtp.example.com:587",
    "smtp://me:12#hunter2@example.com",
    "smtp://me:a/hunter2@example.com",
  ])
    expect(() => readSettings({ DEBRIEF_SMTP_URL })).toThrow(/^DEBRIEF_SMTP_URL: must be a URL(?!.*hunter2)/);
});
