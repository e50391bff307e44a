import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { bearer, clients } from "#test/clients";
import { connector } from "#test/connector";
import { aReport } from "#test/examples";
import { visit } from "./feed-page";
import { expect } from "./fixtures";
import { test } from "./other-site";
import { signInByForm } from "./people-page";

test("a connector is let in by a person, reports as the agent they picked, and is revoked", async ({
  app,
  page,
  admin,
  scout: _,
  otherSite,
}) => {
  await admin.agent("analyst");
  await page.context().clearCookies();
  const assistant = connector(app.url, { redirectUrl: `${otherSite}/callback` });

  await page.goto(await assistant.begin());
  await signInByForm(page, admin.email);
  await expect(page.getByRole("heading", { name: "Connect Example Assistant" })).toBeVisible();
  await expect(page.getByText(`Access goes to ${new URL(otherSite).host}`)).toBeVisible();
  await page.getByLabel("Report as", { exact: true }).selectOption("scout");
  await page.getByRole("button", { name: "Connect" }).click();
  await page.waitForURL(`${otherSite}/callback?*`);
  await assistant.finish(page.url());
  expect(await assistant.report()).toMatchObject({ agent_name: "scout" });

  await visit(page, "/agents/scout?tab=keys");
  await page.getByRole("button", { name: "Revoke Example Assistant" }).click();
  await page.getByRole("button", { name: "Revoke connection" }).click();
  await expect(page.getByRole("alertdialog")).toBeHidden();
  await expect(assistant.report()).rejects.toThrow(UnauthorizedError);
});

test("a person connects an app as themselves, sees it appear under Settings, and revokes it", async ({
  app,
  page,
  scout,
  otherSite,
}) => {
  await scout.api.reports.create.mutate(aReport({ title: "Twelve new leads" }));
  await visit(page, "/settings");
  const popup = await page.context().newPage();
  const assistant = connector(app.url, { redirectUrl: `${otherSite}/callback` });

  await popup.goto(await assistant.begin());
  await popup.getByRole("radio", { name: "Read as you" }).click();
  await expect(popup.getByText("it will read every agent's reports")).toBeVisible();
  await popup.getByRole("button", { name: "Connect" }).click();
  await popup.waitForURL(`${otherSite}/callback?*`);
  await assistant.finish(popup.url());
  const reader = clients(app.url, bearer(assistant.saved.tokens?.access_token ?? ""));
  expect((await reader.tool("list_reports")).text).toContain("Twelve new leads");

  await popup.goto(await connector(app.url, { redirectUrl: `${otherSite}/callback` }).begin());
  await expect(popup.getByRole("radio", { name: "Read as you" })).toBeChecked();
  await expect(popup.getByText("This replaces that connection")).toBeVisible();
  await popup.close();

  await expect(page.getByRole("table", { name: "Connected apps" })).toContainText("Reads as you");
  await page.getByRole("button", { name: "Revoke Example Assistant" }).click();
  await page.getByRole("button", { name: "Revoke connection" }).click();
  await expect(page.getByRole("table", { name: "Connected apps" })).toBeHidden();
  expect((await reader.rest("GET", "/reports")).status).toBe(401);
});

test("a person with no agent makes one on the consent page", async ({ app, page, admin: _, otherSite }) => {
  const assistant = connector(app.url, { redirectUrl: `${otherSite}/callback` });
  await page.goto(await assistant.begin());
  await page.getByRole("radio", { name: "Report as an agent" }).click();
  await page.getByLabel("Name of the new agent").fill("My Assistant");
  await page.getByRole("button", { name: "Connect" }).click();
  await expect(page.getByText('Try "my-assistant"')).toBeVisible();

  await page.getByLabel("Name of the new agent").fill("my-assistant");
  await page.getByRole("button", { name: "Connect" }).click();
  await page.waitForURL(`${otherSite}/callback?*`);
  await assistant.finish(page.url());
  expect(await assistant.report()).toMatchObject({ agent_name: "my-assistant" });
});

test("a request to return somewhere unregistered stops here", async ({ app, page, admin: _, otherSite }) => {
  const authorize = new URL(await connector(app.url, { redirectUrl: `${otherSite}/callback` }).begin());
  authorize.searchParams.set("redirect_uri", `${otherSite}/elsewhere`);
  await page.goto(authorize.href);
  await expect(page.getByText("an address that it did not register")).toBeVisible();
});
