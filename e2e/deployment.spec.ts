import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { freePort } from "#test/addresses";
import { connector } from "#test/connector";
import { aReport } from "#test/examples";
import { LIMITS } from "@/core/limits";
import { findTestBrowser } from "../scripts/chromium.js";
import { findNginx } from "../scripts/nginx.js";
import { visit } from "./feed-page";
import { expect } from "./fixtures";
import { startNginx } from "./nginx";
import { test } from "./other-site";
import { signInByForm } from "./people-page";

// Under this name the browser takes loopback for an ordinary host: no Secure cookies, and no clipboard API.
test.use({
  ignoreHTTPSErrors: true,
  launchOptions: {
    executablePath: findTestBrowser(),
    args: ["--host-resolver-rules=MAP debrief.test 127.0.0.1", "--no-proxy-server"],
  },
});

test("on plain HTTP, under another name, people sign in, copy and hear of reports", async ({
  app,
  page,
  admin,
  scout,
}) => {
  const url = app.url.replace("127.0.0.1", "debrief.test");
  await page.goto(`${url}/settings`);
  expect(await page.evaluate(() => window.isSecureContext)).toBe(false);
  await signInByForm(page, admin.email);
  await page.waitForURL(`${url}/settings`);

  await visit(page, `${url}/settings`);
  await page.getByRole("button", { name: "Add key" }).click();
  await page.getByLabel("Label").press("Enter");
  await page.getByRole("button", { name: "Copy key" }).click();
  const key = await page.getByRole("dialog").getByRole("group", { name: "key" }).innerText();
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByLabel("Name", { exact: true }).clear();
  await page.keyboard.press("ControlOrMeta+V");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue(key);

  await visit(page, `${url}/reports`);
  await scout.api.reports.create.mutate(aReport({ title: "Heard live" }));
  await expect(page.getByText("Heard live").first()).toBeVisible();
});

const behindNginx = test.extend<{
  nginx: Awaited<ReturnType<typeof startNginx>> & { settings: Record<string, string> };
}>({
  async nginx({ browserName: _ }, provide) {
    test.skip(!findNginx(), "nginx is not installed.");
    const ports = { tls: await freePort(), debrief: await freePort() };
    const nginx = await startNginx(ports);
    const before = getGlobalDispatcher();
    setGlobalDispatcher(new Agent({ connect: { ca: nginx.certificate } }));
    const settings = {
      PORT: String(ports.debrief),
      DEBRIEF_PUBLIC_URL: `https://127.0.0.1:${ports.tls}`,
      DEBRIEF_TRUSTED_PROXIES: "127.0.0.1",
    };
    await provide({ ...nginx, settings });
    setGlobalDispatcher(before);
    await nginx.stop();
  },
  settings: ({ nginx }, provide) => provide(nginx.settings),
});

behindNginx(
  "behind the documented nginx, every transport works over TLS",
  async ({ app, page, nginx, otherSite }) => {
    const admin = await app.redeem(app.setupUrl, "admin@example.com");
    const scout = await admin.agent("scout");
    await page.goto(app.setupUrl);
    await page.goto("/reports");
    const opened = page.waitForEvent("websocket");
    await signInByForm(page, admin.email);
    const socket = await opened;
    expect(socket.url()).toMatch(/^wss:/);
    const cookies = await page.context().cookies();
    expect(cookies.filter(({ httpOnly }) => httpOnly)).toHaveLength(2);
    expect(cookies.filter(({ secure }) => !secure)).toEqual([]);

    await visit(page, "/reports");
    const largest = aReport({
      title: "Five mebibytes",
      payload: { markdown: "word ".repeat(LIMITS.payloadBytes / 5 - 4) },
    });
    expect((await scout.tool("report", largest)).body.url).toContain(app.url);
    await expect(page.getByText("Five mebibytes").first()).toBeVisible();
    expect((await scout.rest("POST", "/reports", largest)).status).toBe(201);
    const tooLarge = await scout.rest("POST", "/reports", " ".repeat(LIMITS.requestBytes + 1));
    expect(tooLarge.body).toMatchObject({ code: "PAYLOAD_TOO_LARGE" });

    const assistant = connector(app.url, { redirectUrl: `${otherSite}/callback` });
    await page.goto(await assistant.begin());
    await page.getByRole("button", { name: "Connect" }).click();
    await page.waitForURL(`${otherSite}/callback?*`);
    await assistant.finish(page.url());
    expect(await assistant.report()).toMatchObject({ agent_name: "scout" });

    const { report_id } = await scout.api.reports.create.mutate(aReport({ title: "For a client" }));
    const link = await admin.api.links.create.mutate({ id: report_id });
    // As some mail programs would have it, with the token in the path.
    await page.goto(link.url.replace("#", "%23"));
    await expect(page.getByRole("heading", { name: "For a client" })).toBeVisible();

    await expect.poll(nginx.accessLog).toContain('"GET /socket.io/" 101');
    await expect.poll(nginx.accessLog).toContain('"GET /shared" 200');
    expect(nginx.accessLog()).not.toContain(link.url.slice(-48));
    expect(nginx.accessLog()).not.toContain("token=");
  },
);
