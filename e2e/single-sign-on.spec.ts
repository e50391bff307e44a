import type { Page } from "playwright/test";
import { freePort } from "#test/addresses";
import { startIdentityProvider, type ProviderName } from "#test/identity-provider";
import { debrief } from "#test/process";
import { visit } from "./feed-page";
import { expect, test as base } from "./fixtures";
import { actOn } from "./people-page";

const test = base.extend<{ provider: ProviderName; only: boolean }>({
  provider: ["standard", { option: true }],
  only: [false, { option: true }],
  async settings({ provider: name, only }, provide) {
    const PORT = String(await freePort());
    const provider = await startIdentityProvider(`http://127.0.0.1:${PORT}/api/auth/callback/oidc`, name);
    await provide({
      ...provider.settings,
      PORT,
      DEBRIEF_OIDC_DOMAINS: "example.org",
      DEBRIEF_OIDC_NAME: "Example ID",
      DEBRIEF_OIDC_ONLY: String(only),
    });
    provider.stop();
  },
});

async function answerProvider(page: Page, account: string) {
  await page.getByLabel("Account", { exact: true }).fill(account);
  await page.keyboard.press("Enter");
}

async function signInAs(page: Page, account: string) {
  // An open page would notice the lost sign-in, and start a navigation of its own.
  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.goto("/settings");
  await page.getByRole("link", { name: "Continue with Example ID" }).click();
  await answerProvider(page, account);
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

test("a second account with someone's address stays out until an admin unlinks the first", async ({
  page,
  admin,
}) => {
  const [first, second] = ["1", "2"].map((sub) => JSON.stringify({ sub, email: "hana@example.org" })) as [
    string,
    string,
  ];
  await signInAs(page, first);
  await page.waitForURL("/settings");
  await signInAs(page, second);
  await expect(page.getByText("ask an admin to unlink it")).toBeVisible();

  await admin.use(page);
  await visit(page, "/settings/people");
  await actOn(page, "hana@example.org", "Unlink single sign-on");
  await page.getByRole("button", { name: "Unlink" }).click();
  await expect(page.getByRole("alertdialog")).toBeHidden();
  await signInAs(page, second);
  await expect(page.getByText("signed in as hana@example.org")).toBeVisible();
});

test("no one joins by domain before there is an admin", async ({ app, page }) => {
  await signInAs(page, "newcomer@example.org");
  await expect(page.getByText("This server has no admin yet")).toBeVisible();
  await app.redeem(app.setupUrl, "admin@example.com");
});

test.describe("with passwords off, and a provider that verifies no address", () => {
  test.use({ provider: "authentik", only: true });

  test("the set-up link leads through the provider, and the command line's link around it", async ({
    app,
    page,
  }) => {
    await page.goto("/login");
    await expect(page.getByRole("link", { name: "Continue with Example ID" })).toBeVisible();
    await expect(page.getByLabel("Password")).toBeHidden();

    await page.goto(app.setupUrl);
    await page.getByRole("button", { name: "Continue with Example ID" }).click();
    await answerProvider(page, "admin@example.com");
    await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();

    await page.goto("about:blank");
    const env = { ...app.env, DEBRIEF_PUBLIC_URL: app.url };
    await page.goto(
      JSON.parse((await debrief(env, ["user", "reset", "admin@example.com", "--json"])).stdout).url,
    );
    await page.getByRole("radio", { name: /^No/ }).check();
    await page.getByRole("button", { name: "Sign in with this link" }).click();
    await expect(page.getByRole("navigation", { name: "Main" })).toBeVisible();
  });
});
