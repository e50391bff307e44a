import { expect, test } from "vitest";
import { clients, PASSWORD, signIn } from "#test/clients";
import { debrief } from "#test/process";
import { serve } from "#test/server";
import { teamWithProvider, tokenOf } from "#test/single-sign-on";
import { DAY, HOUR } from "@/core/time";

const OFF = { DEBRIEF_OIDC_ONLY: "true" };

test("single sign-on lasts a day, and a password thirty", async () => {
  const { owner, signInAs } = await teamWithProvider();
  const days = [];
  for (const browser of [await signInAs({ email: owner.email }), await owner.browser()]) {
    const { createdAt, expiresAt } = (await browser.rest("GET", "/auth/get-session")).body.session;
    days.push(Math.round((Date.parse(expiresAt) - Date.parse(createdAt)) / DAY));
  }
  expect(days).toEqual([1, 30]);
});

test("with passwords off, none can be used or set, and an admin's link needs the provider", async () => {
  const { url, admin, owner, anonymous, outcomeOf } = await teamWithProvider("standard", OFF);
  const link = { ...(await admin.api.people.resetLink.mutate({ email: owner.email })), compromised: false };
  const use = { token: tokenOf(link.url), compromised: false };
  const change = { current_password: PASSWORD, new_password: PASSWORD };

  await expect(signIn(url, owner.email)).rejects.toThrow("turned off");
  await expect(owner.api.account.changePassword.mutate(change)).rejects.toThrow("turned off");
  await expect(anonymous.api.people.redeemLink.mutate({ ...use, password: PASSWORD })).rejects.toThrow(
    "turned off",
  );
  expect((await anonymous.rest("POST", "/auth/sign-in/link", use)).status).toBe(403);
  expect(
    (await clients(url, { origin: "https://other.example.com" }).rest("POST", "/auth/sso", use)).status,
  ).toBe(403);
  expect(await outcomeOf({ email: owner.email }, link)).toBe(owner.email);
});

test("turning passwords off ends the sign-ins that are over a day old", async () => {
  const { ctx, env, stop, owner, colleague } = await teamWithProvider();
  const browsers = [await owner.browser(), await colleague.browser()];
  const createdAt = new Date(Date.now() - DAY - HOUR);
  await ctx.db.write((tx) => tx.session.updateMany({ where: { userId: owner.id }, data: { createdAt } }));

  await stop();
  const { url } = await serve({ env: { ...env, ...OFF, PORT: "0" } });
  const replies = browsers.map(({ headers }) => clients(url, { ...headers, origin: url }).rest("GET", "/me"));
  expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([401, 200]);
});

test("with passwords off and the provider down, the command line is the way back in, once", async () => {
  const { url, env, admin, anonymous, provider } = await teamWithProvider("standard", OFF);
  provider.stop();
  const { stdout } = await debrief(env, ["user", "reset", admin.email, "--json"]);
  const use = { token: tokenOf(JSON.parse(stdout).url), compromised: false };

  const { headers } = await anonymous.rest("POST", "/auth/sign-in/link", use);
  const cookie = headers.getSetCookie()[0]?.split(";")[0] ?? "";
  expect(await clients(url, { cookie }).api.people.me.query()).toMatchObject({
    role: "admin",
    has_password: false,
  });
  expect((await anonymous.rest("POST", "/auth/sign-in/link", use)).status).toBe(404);
});
