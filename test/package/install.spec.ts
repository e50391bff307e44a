import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test, type Page } from "playwright/test";
import { PASSWORD } from "#test/clients";
import { aReport, examples } from "#test/examples";
import { createDebriefClient } from "@/client/client";
import { inventory, serveInstalled, shell } from "./installed";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
const INSTALL = "npm install --no-audit --no-fund";

// Each test builds on the installs before it, because each install may have to compile SQLite.
test.describe.configure({ mode: "serial" });

let scratch: string;
let tarball: string;

test.beforeAll(async () => {
  test.setTimeout(test.info().project.timeout);
  scratch = mkdtempSync(join(tmpdir(), "debrief-package-"));
  await shell(`npm pack --pack-destination '${scratch}'`, checkout);
  tarball = join(scratch, readdirSync(scratch)[0]);
});
test.afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function project(name: string, manifest: object = {}) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module", ...manifest }));
  return folder;
}

/** Files over MCP and REST, reads it on a live page, and sees that nothing under `folder` changed meanwhile. */
async function doesTheMainJob(folder: string, bin: string, page: Page) {
  const before = inventory(folder);
  const { url, email, scout, stop } = await serveInstalled(join(folder, bin));
  const failures: string[] = [];
  page.on("pageerror", (error) => failures.push(error.message));
  page.on("response", (answer) => answer.status() >= 400 && failures.push(answer.url()));

  try {
    const { body: receipt } = await scout.tool("report", examples.leads);
    await page.goto(`${url}/login?next=/reports`);
    await page.getByLabel("Email").fill(email);
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await page.getByRole("button", { name: "Sign in", exact: true }).click();
    await expect(page.getByText(examples.leads.title).first()).toBeVisible();

    // Large enough to be prepared by a worker, which is a file of its own.
    const rows = Array.from({ length: 5000 }, (_, index) => ({ company: `Firm ${index}`, score: index }));
    const large = await scout.rest("POST", "/reports", aReport({ title: "Filed live", payload: { rows } }));
    await expect(page.getByText(/Filed live|1 new report/).first()).toBeVisible();
    expect((await scout.rest("GET", `/reports/${large.body.report_id}/export?format=xlsx`)).status).toBe(200);

    await page.goto(receipt.url);
    await expect(page.getByRole("heading", { name: examples.leads.title })).toBeVisible();
    await expect(page.getByRole("table").first()).toBeVisible();
    for (const path of [
      "/",
      "/agents",
      "/attention",
      "/settings",
      "/api/docs",
      "/client.tgz",
      "/debrief-client.mjs",
    ])
      expect((await page.request.get(url + path)).status(), path).toBe(200);
    expect(failures).toEqual([]);

    const [, healthCheck] =
      /^HEALTHCHECK .*?CMD (.*)/m.exec(readFileSync(`${checkout}/Dockerfile`, "utf8")) ?? [];
    await shell(healthCheck, scratch, { PORT: new URL(url).port });
  } finally {
    await stop();
  }
  expect([...inventory(folder)].filter((entry) => !before.has(entry))).toEqual([]);
}

test("the tarball holds no source map, cache, source or trace of where it was built", async () => {
  const folder = project("unpacked");
  await shell(`tar -xzf '${tarball}'`, folder);
  const names = readdirSync(join(folder, "package"), { recursive: true, encoding: "utf8" });

  expect(names).toContain(".next/BUILD_ID");
  expect(names.filter((name) => /\.map$|\.tsx?$|^\.next\/(cache|dev|trace)/.test(name))).toEqual([]);
  expect(await shell(`grep -rlF '${checkout.slice(0, -1)}' package || true`, folder)).toBe("");
});

test("installed globally from the tarball, as the Dockerfile does, it does the main job", async ({
  page,
}) => {
  const [, command] = /^RUN (npm install .*)/m.exec(readFileSync(`${checkout}/Dockerfile`, "utf8")) ?? [];
  await shell(command.replace("/opt/debrief", "global"), scratch);
  await doesTheMainJob(join(scratch, "global"), "bin/debrief", page);
});

test("a separate service compiles against its client, and gets every report once across restarts", async () => {
  const server = await serveInstalled(join(scratch, "global/bin/debrief"));
  const folder = project("service");
  const ledger = join(folder, "ledger");
  const received = () => readFileSync(ledger, "utf8").match(/^\S+/gm) ?? [];
  const startFollower = () =>
    spawn(process.execPath, ["follower.js", server.url, server.readingKey, ledger], {
      cwd: folder,
      stdio: "inherit",
    });
  let follower: ReturnType<typeof startFollower> | undefined;
  let isFiling = true;

  try {
    cpSync(new URL("service", import.meta.url), folder, { recursive: true });
    await shell(`${INSTALL} ${server.url}/client.tgz typescript@6 @types/node@20`, folder);
    // Libraries are checked too, so types that named Prisma or Zod would not compile.
    await shell("npx tsc", folder);
    const installed = readdirSync(join(folder, "node_modules"));
    expect(installed.filter((name) => /prisma|sqlite|next|react|zod/.test(name))).toEqual([]);

    writeFileSync(ledger, "");
    const filed: string[] = [];
    const agent = createDebriefClient({ url: server.url, key: server.scout.key });
    const filing = (async () => {
      while (isFiling) {
        filed.push((await agent.report(aReport())).report_id);
        await new Promise((resolve) => setTimeout(resolve, 15));
      }
    })();
    const grows = (count: () => number) => {
      const target = count() + 20;
      return expect.poll(count, { timeout: 60_000 }).toBeGreaterThan(target);
    };

    for (const signal of ["SIGTERM", "SIGKILL"] as const) {
      follower = startFollower();
      await grows(() => received().length);
      follower.kill(signal);
      await once(follower, "exit");
      await grows(() => filed.length);
    }
    follower = startFollower();
    await grows(() => received().length);
    await server.restart();
    await grows(() => filed.length);
    isFiling = false;
    await filing;

    await expect.poll(received, { timeout: 60_000 }).toEqual(filed);

    const settings = { DEBRIEF_URL: server.url, DEBRIEF_KEY: server.scout.key };
    const command = "node_modules/.bin/debrief-client report --type ops.manifest package.json";
    expect(await shell(command, folder, settings)).toContain(`${server.url}/reports/`);
  } finally {
    isFiling = false;
    follower?.kill();
    await server.stop();
  }
});

test("installed in a project from a git URL, it does the main job", async ({ page }) => {
  const folder = project("project", { allowScripts: { "better-sqlite3": true } });
  // npm installs the last commit, so uncommitted changes are not part of this test.
  await shell(`${INSTALL} 'git+file://${checkout}'`, folder);
  await doesTheMainJob(folder, "node_modules/.bin/debrief", page);
});

test("installed in a project from the tarball, it does the main job", async ({ page }) => {
  const folder = join(scratch, "project");
  await shell(`${INSTALL} '${tarball}'`, folder);
  expect(readFileSync(join(folder, "package-lock.json"), "utf8")).not.toContain("git+file");
  await doesTheMainJob(folder, "node_modules/.bin/debrief", page);
});
