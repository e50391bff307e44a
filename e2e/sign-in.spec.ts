import type { Page } from "playwright/test";
import { PASSWORD } from "#test/clients";
import { debrief } from "#test/process";
import { visit } from "./feed-page";
import { expect, test } from "./fixtures";

async function signIn(page: Page, password = PASSWORD) {
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
}

test("signing in leads back to the page that was asked for", async ({ page, admin }) => {
  await page.context().clearCookies();
  await page.goto("/reports?status=error");
  await page.getByLabel("Email").fill(admin.email);
  await signIn(page, "not the password");
  await expect(page.getByText("That email and password do not match.")).toBeVisible();
  await signIn(page);
  await expect(page).toHaveURL("/reports?status=error");
});

test("signing out in one tab sends the others to sign in", async ({ page, admin: _signedIn }) => {
  const other = await page.context().newPage();
  await visit(other, "/agents");
  await visit(page, "/reports");
  await page.getByRole("button", { name: /^Account/ }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/\/login/);
  await expect(other).toHaveURL("/login?next=%2Fagents");
});

test("a link sets a new password once, and asks whether someone else got in", async ({
  app,
  page,
  admin,
  scout,
}) => {
  const env = { ...app.env, DEBRIEF_PUBLIC_URL: app.url };
  const { url } = JSON.parse((await debrief(env, ["user", "reset", admin.email, "--json"])).stdout);
  await page.goto(url);
  await expect(page.getByLabel("Email")).toHaveValue(admin.email);
  await page.getByLabel("Password").fill("another long password");
  await expect(page.getByRole("list", { name: "Access" })).toContainText(scout.key.slice(0, 10));
  await expect(page.getByRole("radio", { checked: true })).toHaveCount(0);
  await page.getByRole("radio", { name: /^Yes/ }).check();
  await page.getByRole("button", { name: "Set password" }).click();
  await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();
  expect((await scout.rest("GET", "/reports")).status).toBe(403);

  await page.goto(url);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});
