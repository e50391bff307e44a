import { readdirSync } from "node:fs";
import type { Page } from "playwright/test";
import { connector } from "#test/connector";
import { aReport, examples } from "#test/examples";
import { MINUTE } from "@/core/time";
import { axeFaults } from "./axe";
import { expect, test } from "./fixtures";
import { actOn } from "./people-page";

/** Every page, by its folder under src/app, so that a new one cannot be left out. */
const routes = readdirSync("src/app", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${file}`.replace(/\/\(\w+\)|\/page\.tsx/g, "") || "/");

async function check(page: Page, what: string) {
  await expect(page.getByRole("status", { name: "Loading" }), what).toHaveCount(0);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // Colours fade from one theme to the other.
    await page.waitForFunction(
      () => !document.getAnimations().some((animation) => animation instanceof CSSTransition),
    );
    expect.soft(await axeFaults(page), `${what} in ${colorScheme}`).toEqual([]);
  }
}

// The sign-in page only names the provider; nothing here calls it.
test.use({
  settings: {
    DEBRIEF_OIDC_ISSUER: "https://id.example.com",
    DEBRIEF_OIDC_CLIENT_ID: "debrief",
    DEBRIEF_OIDC_CLIENT_SECRET: "secret",
  },
});

test("every page passes axe in both themes, and its own security policy", async ({
  app,
  page,
  admin,
  scout,
  member,
}) => {
  test.setTimeout(10 * MINUTE);
  page.on("console", (message) => expect.soft(message.text()).not.toContain("Content Security Policy"));

  const reports = [...Object.values(examples), aReport({ status: "error" })];
  const { receipts } = await scout.api.reports.createMany.mutate({ reports });
  const { url: invitation = "" } = await admin.api.people.invite.mutate({ email: "invited@example.com" });
  await admin.api.account.createKey.mutate({ label: "notebook", read_only: true });
  await member.agent("ledger");
  const sharedId = receipts[0]?.report_id ?? "";
  const link = await admin.api.links.create.mutate({ id: sharedId, label: "Alder Freight" });

  const asking = await scout.api.reports.create.mutate(
    aReport({
      report_type: "finance.invoice",
      payload: { amount: 4 },
      question: "Pay it?",
      options: ["Yes", "No"],
    }),
  );
  await admin.api.notes.create.mutate({ id: asking.report_id, text: "Check the order first." });
  const { series_id } = await admin.api.reports.summary.query({ id: asking.report_id });
  await admin.api.myNumbers.add.mutate({ series_id: series_id ?? "", metric: "amount" });
  const wall = await admin.api.links.createWall.mutate({});

  const addresses: Record<string, string[]> = {
    "/agents": ["/agents", "/agents?add"],
    "/agents/[name]": ["reports", "trends", "keys", "sharing", "settings"].map(
      (tab) => `/agents/scout?tab=${tab}`,
    ),
    "/reports/[id]": [...receipts, asking].map(({ url }) => url),
    "/reports/[id]/links": [`/reports/${sharedId}/links`],
    // The second differs by its query, or the browser would not load it anew.
    "/shared": [link.url, "/shared?incomplete"],
    "/wall": [wall.url],
    "/connect": [await connector(app.url).begin(), "/connect"],
    "/setup": [invitation, "/setup"],
    "/login": [],
  };
  for (const address of routes.flatMap((route) => addresses[route] ?? route)) {
    const response = await page.goto(address);
    expect(response?.status(), address).toBe(200);
    expect(response?.headers()["content-security-policy"], address).toContain("script-src 'nonce-");
    await check(page, address);
  }

  await page.goto("/settings/people");
  await actOn(page, member.email, "Deactivate");
  await check(page, "a dialog");
  await page.goto("about:blank");
  await page.context().clearCookies();
  for (const address of ["/login?error=access_denied", "/no-such-page"]) {
    await page.goto(address);
    await check(page, address);
  }
});
