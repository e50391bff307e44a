import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { connector } from "#test/connector";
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
  await page.getByLabel("Report as").selectOption("scout");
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

test("a person with no agent makes one on the consent page", async ({ app, page, admin: _, otherSite }) => {
  const assistant = connector(app.url, { redirectUrl: `${otherSite}/callback` });
  await page.goto(await assistant.begin());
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
