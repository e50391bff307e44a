import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bearer, clients, PASSWORD, signIn } from "#test/clients";
import { aReport } from "#test/examples";
import { debrief } from "#test/process";
import { serve } from "#test/server";
import { freshStore } from "#test/store";

async function running() {
  const server = await serve();
  const run = async (args: string, stdin?: string) =>
    JSON.parse(
      (
        await debrief(
          { ...server.env, DEBRIEF_PUBLIC_URL: server.url },
          [...args.split(" "), "--json"],
          stdin,
        )
      ).stdout,
    );
  return { ...server, run };
}

const tokenOf = (url = "") => new URL(url).searchParams.get("token") ?? "";

test("people, keys and agents made beside a running server work at once", async () => {
  const { url, run } = await running();
  expect(await run("user add Owner@Example.com --password-stdin", `${PASSWORD}\n`)).toEqual({
    id: expect.any(String),
    email: "owner@example.com",
  });
  const browser = clients(url, await signIn(url, "OWNER@example.com"));
  expect((await browser.api.reports.list.query()).reports).toEqual([]);

  const agent = await run("agent add scout --owner owner@example.com");
  const { report_id: id } = await clients(url, bearer(agent.key)).api.reports.create.mutate(aReport());
  expect((await browser.api.reports.list.query()).reports).toMatchObject([{ id }]);

  const reader = clients(url, bearer((await run("user key owner@example.com --read-only")).key));
  expect((await reader.rest("DELETE", `/reports/${id}`)).status).toBe(403);
});

test("a reset link works once, and signs out whoever knew the old password", async () => {
  const { url, run, person, anonymous } = await running();
  const owner = await person("owner");
  const before = await owner.browser();
  const reset = {
    token: tokenOf((await run(`user reset ${owner.email}`)).url),
    password: "a new password",
    compromised: false,
  };

  await anonymous.api.people.redeemLink.mutate(reset);
  await expect(anonymous.api.people.redeemLink.mutate(reset)).rejects.toThrow("already used");
  expect((await before.rest("GET", "/me")).status).toBe(401);
  await expect(signIn(url, owner.email)).rejects.toThrow("401");
  await signIn(url, owner.email, reset.password);
});

test("the set-up link makes one admin, and there is no other way to sign up", async () => {
  const { setupUrl, anonymous, ctx } = await running();
  const claim = (email: string) =>
    anonymous.api.people.redeemLink.mutate({ token: tokenOf(setupUrl), email, password: PASSWORD });

  await Promise.allSettled([claim("one@example.com"), claim("two@example.com")]);
  const signUp = await anonymous.rest("POST", "/auth/sign-up/email", {
    name: "x",
    email: "x@example.com",
    password: PASSWORD,
  });

  expect(signUp.status).toBe(404);
  expect(await ctx.db.user.findMany()).toMatchObject([{ role: "admin" }]);
});

test("a command that is pointed at the wrong folder says so, and leaves no store there", async () => {
  const { dataDir, remove } = await freshStore();
  onTestFinished(remove);
  const env = { DEBRIEF_DATA_DIR: join(dataDir, "mistyped") };
  for (const args of ["user reset a@example.com", "agent add scout --owner a@example.com"]) {
    await expect(debrief(env, args.split(" "))).rejects.toThrow(`no store in ${env.DEBRIEF_DATA_DIR}`);
  }
  expect(existsSync(env.DEBRIEF_DATA_DIR)).toBe(false);
});

test("adding a member ahead of any admin says how to get one", async () => {
  const { env } = await serve();
  const add = async (...args: string[]) => (await debrief(env, ["user", "add", ...args])).stderr;
  expect(await add("member@example.com")).toContain("no admin yet");
  expect(await add("admin@example.com", "--admin")).toBe("");
});

test.for([
  [{ PORT: "http" }, "PORT: must be a whole number"],
  [{ DEBRIEF_RETENTION_DAYS: "-1" }, "DEBRIEF_RETENTION_DAYS"],
  [{ DEBRIEF_PUBLIC_URL: "debrief.example.com" }, "DEBRIEF_PUBLIC_URL"],
  [{ DEBRIEF_DATABASE_URL: "mysql://localhost/debrief" }, "DEBRIEF_DATABASE_URL"],
] as const)("the setting %j stops the start, by name", async ([setting, message]) => {
  const { env } = await serve();
  await expect(debrief({ ...env, ...setting }, ["serve"])).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});
