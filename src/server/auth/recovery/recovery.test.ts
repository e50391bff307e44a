import { expect, test } from "vitest";
import { bearer, clients, PASSWORD, signIn } from "#test/clients";
import { connectApp, connector } from "#test/connector";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { debrief } from "#test/process";
import { team } from "#test/server";
import { tokenOf } from "#test/single-sign-on";

const NEW_PASSWORD = "a new password";

/** Someone has signed in as `owner`, and made one of everything. */
async function takenOver() {
  const server = await team({ env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });
  const { url, admin, owner, colleague } = server;
  await admin.api.people.setRole.mutate({ email: owner.email, role: "admin" });
  const intruder = await owner.browser();
  await intruder.rest("POST", "/webhooks", { url: `${url}/api/health?secret`, format: "json" });
  const { key } = await intruder.api.agents.createKey.mutate({ name: "scout", label: "spare" });
  const backDoor = await intruder.api.people.resetLink.mutate({ email: colleague.email });
  return {
    ...server,
    intruder,
    backDoor,
    spare: clients(url, bearer(key)),
    app: await connectApp(url, intruder, "scout"),
  };
}
type Scene = Awaited<ReturnType<typeof takenOver>>;

const resetToken = async ({ admin, owner }: Scene) =>
  tokenOf((await admin.api.people.resetLink.mutate({ email: owner.email })).url);

test("a reset shows all that reads in the person's name, and must be told whether to end it", async () => {
  const scene = await takenOver();
  const { url, anonymous, colleague, spare, app } = scene;
  const token = await resetToken(scene);
  const { access } = await anonymous.api.people.inspectLink.query({ token });
  expect(access?.map(({ kind, name }) => `${kind} ${name}`.replace(/dbf_.*/, "").trim())).toEqual([
    "connector scout · Example Assistant",
    `link ${colleague.email}`,
    "agent_key scout · spare ·",
    `webhook ${url}/api/health?…`,
    "browser",
    "agent_key scout ·",
    "personal_key",
  ]);

  const { redeemLink } = anonymous.api.people;
  await expect(redeemLink.mutate({ token, password: NEW_PASSWORD })).rejects.toThrow(
    "someone else may have got in",
  );
  await redeemLink.mutate({ token, password: NEW_PASSWORD, compromised: false });
  for (const agent of [spare, app]) expect((await agent.rest("GET", "/reports")).status).toBe(200);
  expect(await scene.ctx.db.webhook.count()).toBe(1);
});

const yeses: Record<string, (scene: Scene) => Promise<unknown>> = {
  "at a reset link": async (scene) =>
    scene.anonymous.api.people.redeemLink.mutate({
      token: await resetToken(scene),
      password: NEW_PASSWORD,
      compromised: true,
    }),
  async "at a change of password"({ owner }) {
    const { api } = await owner.browser();
    await api.account.changePassword.mutate({
      current_password: PASSWORD,
      new_password: NEW_PASSWORD,
      compromised: true,
    });
    expect((await api.account.access.query()).access).toMatchObject([{ kind: "browser" }]);
  },
  "from an admin": ({ admin, owner }) =>
    admin.rest("POST", `/people/${owner.email}/reset-link`, { compromised: true }),
  async "at the command line"({ env, runtime, owner }) {
    const { stdout } = await debrief(env, ["user", "reset", owner.email, "--compromised"]);
    expect(stdout).toMatch(/\dZ {2}Agent key {2}scout · spare/);
    await runtime.access.refresh();
  },
};

test.for(Object.keys(yeses))("a yes %s ends all reading, while agents go on filing", async (way) => {
  const scene = await takenOver();
  const { url, ctx, admin, owner, scout, intruder, spare, app, backDoor, anonymous } = scene;
  const old = await spare.listen();
  const { heard } = await admin.listen();
  await yeses[way]?.(scene);

  for (const person of [intruder, owner]) expect((await person.rest("GET", "/me")).status).toBe(401);
  await expect(signIn(url, owner.email)).rejects.toThrow("401");
  await expect(anonymous.api.people.inspectLink.query({ token: tokenOf(backDoor.url) })).rejects.toThrow(
    "expired",
  );
  expect(await ctx.db.webhook.count()).toBe(0);
  for (const agent of [scout, spare, app]) {
    expect((await agent.rest("GET", "/reports")).status).toBe(403);
    expect((await agent.rest("POST", "/reports", aReport())).status).toBe(201);
  }
  await eventually(() => expect(heard.filter(({ event }) => event === "agent_report")).toHaveLength(3));
  expect(old.heard.filter(({ event }) => event === "agent_report")).toEqual([]);
  const { access } = await admin.api.people.access.query({ email: owner.email });
  expect(access.filter(({ kind }) => kind !== "browser")).toEqual([]);
});

test("connecting the same app again ends the tokens that only file, and gives reading back", async () => {
  const { url, owner } = await team();
  const app = connector(url);
  const browser = await owner.browser();
  const before = await connectApp(url, browser, "scout", app);
  await browser.api.account.changePassword.mutate({
    current_password: PASSWORD,
    new_password: NEW_PASSWORD,
    compromised: true,
  });

  app.saved.tokens = undefined;
  const after = await connectApp(url, browser, "scout", app);
  expect([
    (await before.rest("GET", "/reports")).status,
    (await after.rest("GET", "/reports")).status,
  ]).toEqual([401, 200]);
});
