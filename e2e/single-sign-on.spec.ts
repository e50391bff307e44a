import type { Page } from "playwright/test";
import { freePort } from "#test/addresses";
import { startIdentityProvider } from "#test/identity-provider";
import { expect, test as base } from "./fixtures";

const test = base.extend({
  async settings({ browserName: _ }, provide) {
    const PORT = String(await freePort());
    const provider = await startIdentityProvider(`http://127.0.0.1:${PORT}/api/auth/callback/oidc`);
    await provide({
      ...provider.settings,
      PORT,
      DEBRIEF_OIDC_DOMAINS: "example.org",
      DEBRIEF_OIDC_NAME: "Example ID",
    });
    provider.stop();
  },
});

async function signInAs(page: Page, account: string) {
  // An open page would notice the lost sign-in, and start a navigation of its own.
  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.goto("/settings");
  await page.getByRole("link", { name: "Continue with Example ID" }).click();
  await page.getByLabel("Account").fill(account);
  await page.keyboard.press("Enter");
}

test("an invited person and a listed domain get in, at the page that they asked for", async ({
  page,
  admin,
}) => {
  await admin.api.people.invite.mutate({ email: "invited@example.com", role: "admin" });
  await signInAs(page, "Invited@Example.com");
  await expect(page.getByText("signed in as invited@example.com, an admin")).toBeVisible();
  await expect(page.getByText("You use single sign-on")).toBeVisible();

  for (let visits = 0; visits < 2; visits++) {
    await signInAs(page, "newcomer@example.org");
    await expect(page.getByText("signed in as newcomer@example.org, a member")).toBeVisible();
  }
  const { entries } = await admin.api.admin.audit.query({ target: "newcomer" });
  expect(entries.map(({ action }) => action)).toEqual(["user.link_sso", "user.add"]);

  await admin.api.people.deactivate.mutate({ email: "newcomer@example.org" });
  await signInAs(page, "newcomer@example.org");
  await expect(page.getByText("This account was deactivated")).toBeVisible();
});

test("a stranger, a look-alike domain and an unverified address stay out", async ({ page, admin }) => {
  await admin.api.people.invite.mutate({ email: "invited@example.com" });
  const accounts = [
    "stranger@example.com",
    "stranger@notexample.org",
    "newcomer@example.org unverified",
    "invited@example.com unverified",
    "admin@example.com unverified",
  ];
  for (const account of accounts) {
    await signInAs(page, account);
    await expect(page.getByText("That account is not invited here"), account).toBeVisible();
    expect((await page.request.get("/api/me")).status()).toBe(401);
  }
  expect((await admin.api.people.list.query()).people).toMatchObject([
    { status: "active" },
    { status: "invited" },
  ]);
});

test("no one joins by domain before there is an admin", async ({ app, page }) => {
  await signInAs(page, "newcomer@example.org");
  await expect(page.getByText("That account is not invited here")).toBeVisible();
  await app.redeem(app.setupUrl, "admin@example.com");
});
