import { request } from "node:http";
import { expect, test } from "vitest";
import { PASSWORD, signIn } from "#test/clients";
import { linksIn, smtpError } from "#test/mail-server";
import { mailingTeam } from "#test/mailing";
import { team } from "#test/server";
import { HOUR } from "@/core/time";
import { RESET_REQUESTS } from "./forgot-password";

const NEW_PASSWORD = "a new and longer password";
const tokenOf = (url: string) => new URL(url).searchParams.get("token") ?? "";

async function forgot(url: string, email: string) {
  const response = await fetch(`${url}/api/auth/forgot-password`, {
    method: "POST",
    body: JSON.stringify({ email }),
  });
  return { status: response.status, body: await response.text() };
}

test("an invitation is mailed with a link of its own, and using either link ends both", async () => {
  const { admin, anonymous, smtp, pass, url } = await mailingTeam();
  const email = "new@example.com";
  const invited = await admin.api.people.invite.mutate({ email });
  await pass();
  const [mail, ...others] = smtp.to(email);
  expect([invited.mailed, others]).toEqual([true, []]);
  expect(mail.text).toContain(admin.email);
  expect(mail.headers.has("list")).toBe(false);
  const { people } = await admin.api.people.list.query();
  expect(people.flatMap(({ links_made_for }) => links_made_for)).toEqual([email]);

  await anonymous.api.people.inspectLink.query({ token: tokenOf(invited.url ?? "") });
  await anonymous.api.people.redeemLink.mutate({ token: tokenOf(linksIn(mail)[0]), password: PASSWORD });
  await signIn(url, email);
  await expect(anonymous.api.people.inspectLink.query({ token: tokenOf(invited.url ?? "") })).rejects.toThrow(
    "expired",
  );
});

test("an invitation that is still waiting is not sent once its maker's access has ended", async () => {
  const { admin, person, smtp, pass } = await mailingTeam();
  const other = await person("other", "admin");
  await admin.api.people.invite.mutate({ email: "intruder@example.com" });
  await other.api.people.resetLink.mutate({ email: admin.email, compromised: true });
  await pass();
  expect([smtp.to("intruder@example.com"), smtp.to(admin.email)]).toEqual([[], []]);
});

test("a person resets their own password, by a link that works once, for an hour, and that no table holds", async () => {
  const { ctx, anonymous, owner, smtp, clock, pass, url } = await mailingTeam();
  const stored = async () =>
    JSON.stringify(
      await Promise.all(
        [ctx.db.webhookDelivery, ctx.db.link, ctx.db.auditEntry].map((table) =>
          (table as typeof ctx.db.link).findMany(),
        ),
      ),
    );

  // A filter may quote the link in its refusal.
  let refused = "";
  smtp.refuseMessage = (mail) => smtpError(554, `Blocked: ${(refused = linksIn(mail)[0])}`);
  await forgot(url, " Owner@Example.com ");
  await pass(1);
  expect(await stored()).toContain("554 Blocked");
  expect(await stored()).not.toContain(tokenOf(refused));
  smtp.refuseMessage = () => undefined;
  await pass();
  const token = tokenOf(linksIn(smtp.to(owner.email)[0])[0]);
  expect(await stored()).not.toContain(token);
  await signIn(url, owner.email);

  const redeem = (token: string) =>
    anonymous.api.people.redeemLink.mutate({ token, password: NEW_PASSWORD, compromised: false });
  await expect(redeem(tokenOf(refused))).rejects.toThrow("expired");
  await redeem(token);
  await signIn(url, owner.email, NEW_PASSWORD);
  await expect(redeem(token)).rejects.toThrow("expired");

  await forgot(url, owner.email);
  await pass();
  clock.advance(HOUR);
  await expect(redeem(tokenOf(linksIn(smtp.to(owner.email)[1])[0]))).rejects.toThrow("expired");
});

test("the answer is the same for every address, up to and past the limit, and only an active password gets a mail", async () => {
  const { admin, owner, colleague, smtp, pass, url } = await mailingTeam();
  await admin.api.people.deactivate.mutate({ email: colleague.email });
  await admin.api.people.invite.mutate({ email: "invited@example.com" });
  await pass();
  smtp.messages.length = 0;

  const emails = [owner.email, colleague.email, "invited@example.com", "nobody@example.com"];
  for (let round = 0; round <= RESET_REQUESTS.forOneAccount; round++) {
    const answers = await Promise.all(emails.map((email) => forgot(url, email)));
    expect(answers).toEqual(emails.map(() => answers[0]));
    expect(answers[0].status).toBe(round < RESET_REQUESTS.forOneAccount ? 200 : 429);
  }
  const many = await Promise.all(Array.from({ length: 20 }, (_, n) => forgot(url, `nobody${n}@example.com`)));
  expect(many.filter(({ status }) => status === 200)).toHaveLength(RESET_REQUESTS.fromOneAddress - 12);
  await pass();
  expect(smtp.messages.flatMap(({ recipients }) => recipients)).toEqual([owner.email]);
});

test("a link leads to the public address whatever the request's Host, and asking for one cancels no admin's link", async () => {
  const { admin, anonymous, owner, smtp, pass, url } = await mailingTeam();
  const made = await admin.api.people.resetLink.mutate({ email: owner.email });
  const headers = { host: "other.example", "x-forwarded-host": "other.example" };
  await new Promise((resolve) =>
    request(`${url}/api/auth/forgot-password`, { method: "POST", headers }, (answer) =>
      answer.resume().on("end", resolve),
    ).end(JSON.stringify({ email: owner.email })),
  );
  await pass();
  expect(smtp.messages.map(linksIn)).toEqual([[expect.stringContaining(`${url}/setup?token=`)]]);
  expect(await anonymous.api.people.inspectLink.query({ token: tokenOf(made.url) })).toMatchObject({
    email: owner.email,
  });
});

test("no reset is offered without mail, or with passwords off", async () => {
  expect((await forgot((await team()).url, "owner@example.com")).body).toContain(
    "An admin can make you a reset link",
  );
  const { url, smtp, pass } = await mailingTeam({
    DEBRIEF_OIDC_ISSUER: "https://id.example.com",
    DEBRIEF_OIDC_CLIENT_ID: "debrief",
    DEBRIEF_OIDC_CLIENT_SECRET: "secret",
    DEBRIEF_OIDC_ONLY: "true",
  });
  expect((await forgot(url, "owner@example.com")).status).toBe(403);
  await pass();
  expect(smtp.messages).toEqual([]);
});

test("recovery lists a person's mail and digest, and ends them with any link that was mailed", async () => {
  const { ctx, admin, anonymous, owner, smtp, file, pass, url } = await mailingTeam();
  await owner.api.mail.update.mutate({ report_types: ["*"] });
  await owner.api.digest.set.mutate({ cron: "* * * * *", timezone: "UTC" });
  await forgot(url, owner.email);
  await pass();
  const { access } = await admin.api.people.access.query({ email: owner.email });
  expect(access.map(({ kind, name }) => `${kind} ${name}`)).toEqual(
    expect.arrayContaining([`mail ${owner.email}`, `digest ${owner.email}`]),
  );

  await admin.api.people.resetLink.mutate({ email: owner.email, compromised: true });
  await file();
  await forgot(url, owner.email);
  await pass();
  expect([smtp.messages.length, await ctx.db.digest.count()]).toEqual([1, 0]);
  await expect(
    anonymous.api.people.inspectLink.query({ token: tokenOf(linksIn(smtp.messages[0])[0]) }),
  ).rejects.toThrow("expired");
});
