import { expect, test, vi } from "vitest";
import { PASSWORD, signIn } from "#test/clients";
import { team } from "#test/server";
import { createPersonalKey } from "@/server/auth/keys/personal";
import { changePassword } from "@/server/auth/passwords/change";
import { storePassword } from "@/server/auth/passwords/store";
import { contextOf } from "@/server/http/context";
import { addPerson } from "@/server/services/people/add";

test("a request that was let in before a takeover was reported makes no key", async () => {
  const { runtime, admin, owner } = await team();
  const credentials = [owner.headers, (await owner.browser()).headers];
  const requests = await Promise.all(
    credentials.map(({ origin, ...headers }) => contextOf(runtime, headers)),
  );
  await admin.api.people.resetLink.mutate({ email: owner.email, compromised: true });

  for (const ctx of requests) await expect(createPersonalKey(ctx, {})).rejects.toThrow("access changed");
  expect(await runtime.db.key.count({ where: { user_id: owner.id, agent_name: null } })).toBe(0);
});

test("a change of password that was let in before its browser was signed out changes nothing", async () => {
  const { url, runtime, owner } = await team();
  const intruder = await contextOf(runtime, { cookie: (await owner.browser()).headers.cookie });
  const change = { current_password: PASSWORD, compromised: false };
  await (await owner.browser()).api.account.changePassword.mutate({ ...change, new_password: PASSWORD });

  await expect(changePassword(intruder, { ...change, new_password: "the intruder's own" })).rejects.toThrow(
    "access changed",
  );
  await signIn(url, owner.email);
});

test("a request that was let in before its admin was demoted invites no one", async () => {
  const { runtime, admin, person } = await team();
  const second = await person("second", "admin");
  const ctx = await contextOf(runtime, second.headers);
  await admin.api.people.setRole.mutate({ email: second.email, role: "member" });

  await expect(addPerson(ctx, { email: "friend@example.com", role: "admin" })).rejects.toThrow(
    "access changed",
  );
});

test("a password that is replaced while it is being checked leaves no session", async () => {
  const { url, ctx, owner } = await team();
  const routes = await ctx.auth.signIn();
  const { handler } = routes;
  vi.spyOn(routes, "handler").mockImplementation(async (request) => {
    const response = await handler(request);
    await ctx.db.write((tx) => storePassword(tx, owner.id, "another hash"));
    return response;
  });

  await expect(signIn(url, owner.email)).rejects.toThrow("changed just now");
  expect(await ctx.db.session.count({ where: { userId: owner.id } })).toBe(0);
});
