import { expect, test, vi } from "vitest";
import { debrief } from "#test/process";
import { teamWithProvider } from "#test/single-sign-on";
import { insertUser } from "@/server/services/people/insert";

const HANA = "hana@example.org";
const RENAMED = "hana.sato@example.org";

test("a second subject with the same address is refused, until an admin unlinks the first", async () => {
  const { admin, signInAs, outcomeOf } = await teamWithProvider();
  const first = await signInAs({ sub: "1", email: HANA });
  expect(await outcomeOf({ sub: "2", email: HANA })).toBe("address_taken");

  await admin.api.people.unlink.mutate({ email: HANA });
  expect((await first.rest("GET", "/me")).status).toBe(401);
  expect((await admin.api.people.list.query()).people).toContainEqual(
    expect.objectContaining({ email: HANA, status: "active", single_sign_on: false }),
  );
  expect(await outcomeOf({ sub: "2", email: HANA })).toBe(HANA);
  expect(await outcomeOf({ sub: "1", email: HANA })).toBe("address_taken");
});

test("of two subjects that 0.1.0 linked to one person, only the first gets in", async () => {
  const { ctx, owner, provider, outcomeOf } = await teamWithProvider();
  for (const sub of ["1", "2"]) {
    const accountId = `${provider.settings.DEBRIEF_OIDC_ISSUER} ${sub}`;
    const createdAt = new Date(`2026-12-0${sub}`);
    await ctx.db.write((tx) =>
      tx.account.create({ data: { id: sub, providerId: "oidc", accountId, userId: owner.id, createdAt } }),
    );
  }
  expect(await outcomeOf({ sub: "1", email: owner.email, verified: false })).toBe(owner.email);
  expect(await outcomeOf({ sub: "2", email: owner.email })).toBe("address_taken");
});

test("after a move to another provider, people are known again by their addresses", async () => {
  const { ctx, owner, colleague, outcomeOf } = await teamWithProvider();
  const accountId = "https://old.example.com 1";
  await ctx.db.write((tx) =>
    tx.account.create({ data: { id: "old", providerId: "oidc", accountId, userId: owner.id } }),
  );
  expect(await outcomeOf({ sub: "1", email: colleague.email })).toBe(colleague.email);
  expect(await outcomeOf({ sub: "2", email: owner.email })).toBe(owner.email);
});

test("an account follows its person's new address, and the old address is then a newcomer's", async () => {
  const { admin, signInAs, outcomeOf } = await teamWithProvider();
  await (await signInAs({ sub: "1", email: HANA })).api.agents.create.mutate({ name: "private" });
  expect(await outcomeOf({ sub: "1", email: RENAMED, verified: false })).toBe(HANA);

  const hana = await signInAs({ sub: "1", email: RENAMED });
  expect(hana.outcome).toBe(RENAMED);
  expect((await admin.api.people.list.query()).people).toHaveLength(4);
  expect((await (await signInAs({ sub: "2", email: HANA })).api.agents.list.query()).agents).toEqual([]);

  await admin.api.people.deactivate.mutate({ email: RENAMED });
  expect((await hana.rest("GET", "/me")).status).toBe(401);
});

test("the empty account that 0.1.0 made for a new address is merged into the real one", async () => {
  const { ctx, admin, owner, signInAs, outcomeOf } = await teamWithProvider();
  await signInAs({ sub: "1", email: HANA });
  await ctx.db.write((tx) => insertUser(ctx, tx, { email: RENAMED, role: "member" }));
  await owner.api.agents.share.mutate({ name: "scout", email: RENAMED });

  const hana = await signInAs({ sub: "1", email: RENAMED });
  expect(hana.outcome).toBe(RENAMED);
  expect((await hana.api.agents.list.query()).agents).toMatchObject([{ name: "scout" }]);
  expect((await admin.api.people.list.query()).people).toHaveLength(4);

  await admin.api.people.invite.mutate({ email: "third@example.org" });
  await admin.api.people.deactivate.mutate({ email: "third@example.org" });
  expect(await outcomeOf({ sub: "1", email: "third@example.org" })).toBe("deactivated");
});

test("a new address that is someone else's here gives nothing of theirs", async () => {
  const { owner, signInAs } = await teamWithProvider();
  await signInAs({ sub: "1", email: HANA });
  const hana = await signInAs({ sub: "1", email: owner.email });
  expect([hana.outcome, (await hana.api.agents.list.query()).agents]).toEqual([HANA, []]);
});

test("with Google, an address counts only if its company or Google itself manages the account", async () => {
  const { admin, owner, outcomeOf } = await teamWithProvider("google");
  expect(await outcomeOf({ email: HANA })).toBe("personal_account");
  expect(await outcomeOf({ email: owner.email })).toBe("personal_account");
  expect(await outcomeOf({ email: HANA, hd: "example.net" })).toBe("not_invited");
  expect(await outcomeOf({ email: HANA, hd: "example.org" })).toBe(HANA);

  await admin.api.people.invite.mutate({ email: "guest@gmail.com" });
  expect(await outcomeOf({ email: "guest@gmail.com" })).toBe("guest@gmail.com");
});

test.for(["standard", "okta", "entra"] as const)("%s admits verified addresses only", async (name) => {
  const { owner, outcomeOf } = await teamWithProvider(name);
  expect(await outcomeOf({ email: HANA, verified: false })).toBe("unverified");
  expect(await outcomeOf({ email: owner.email, verified: false })).toBe("unverified");
  expect(await outcomeOf({ email: "stranger@notexample.org" })).toBe("not_invited");
  expect(await outcomeOf({ sub: "no address" })).toBe("email_not_found");
  expect(await outcomeOf({ email: "Hana@Example.org" })).toBe(HANA);
  expect(await outcomeOf({ email: owner.email })).toBe(owner.email);
});

test("with Authentik, which verifies no address, an invitation link is the way in", async () => {
  const { admin, outcomeOf } = await teamWithProvider("authentik");
  const invitation = await admin.api.people.invite.mutate({ email: HANA });
  expect(await outcomeOf({ email: HANA })).toBe("unverified");
  expect(await outcomeOf({ email: "other@example.org" }, invitation)).toBe("address_mismatch");

  expect(await outcomeOf({ email: HANA }, invitation)).toBe(HANA);
  expect(await outcomeOf({ email: HANA })).toBe(HANA);
  await expect(outcomeOf({ sub: "2", email: HANA }, invitation)).rejects.toThrow("already used");

  const another = await admin.api.people.invite.mutate({ email: RENAMED });
  expect(await outcomeOf({ sub: HANA, email: RENAMED }, another)).toBe("identity_taken");
});

test("after a takeover, the identity at the provider gets in again only by the new link", async () => {
  const { admin, signInAs, outcomeOf } = await teamWithProvider();
  const intruder = await signInAs({ email: HANA });
  const link = await admin.api.people.resetLink.mutate({ email: HANA, compromised: true });

  expect((await intruder.rest("GET", "/me")).status).toBe(401);
  expect(await outcomeOf({ email: HANA })).toBe("suspended");
  await expect(outcomeOf({ email: HANA }, link)).rejects.toThrow("someone else may have got in");
  expect(await outcomeOf({ email: HANA }, { ...link, compromised: true })).toBe(HANA);
  expect(await outcomeOf({ email: HANA })).toBe(HANA);
});

test("the command line unlinks too, and says when there is nothing to unlink", async () => {
  const { env, outcomeOf } = await teamWithProvider();
  await outcomeOf({ sub: "1", email: HANA });
  await debrief(env, ["user", "unlink", HANA]);
  await expect(debrief(env, ["user", "unlink", HANA])).rejects.toThrow("is not linked");
  expect(await outcomeOf({ sub: "2", email: HANA })).toBe(HANA);
});

test("a personal Google account that 0.1.0 let in needs a link, whatever its address has become", async () => {
  const { ctx, admin, owner, provider, outcomeOf } = await teamWithProvider("google");
  const accountId = `${provider.settings.DEBRIEF_OIDC_ISSUER} 1`;
  await ctx.db.write((tx) =>
    tx.account.create({ data: { id: "1", providerId: "oidc", accountId, userId: owner.id } }),
  );
  const personal = { sub: "1", email: owner.email };
  expect(await outcomeOf(personal)).toBe("personal_account");
  expect(await outcomeOf({ sub: "1", email: "stranger@gmail.com" })).toBe("personal_account");

  const link = await admin.api.people.resetLink.mutate({ email: owner.email });
  expect(await outcomeOf(personal, { ...link, compromised: false })).toBe(owner.email);
  expect(await outcomeOf(personal)).toBe(owner.email);
});

test("a sign-in that is under way when a takeover is reported does not get in", async () => {
  const { ctx, admin, outcomeOf } = await teamWithProvider();
  const signIn = await ctx.auth.signIn();
  const { startSession } = signIn;
  vi.spyOn(signIn, "startSession").mockImplementation(async (userId) => {
    await admin.api.people.resetLink.mutate({ email: HANA, compromised: true });
    return startSession(userId);
  });
  expect(await outcomeOf({ email: HANA })).toBe("suspended");
});
