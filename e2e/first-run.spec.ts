import { bearer, clients, PASSWORD } from "#test/clients";
import { aReport, examples } from "#test/examples";
import { openReport, rows, visit } from "./feed-page";
import { expect, test } from "./fixtures";

test.use({ ownProcess: true });

test("from an empty server to six reports on screen, unseen by a member with no share @postgres", async ({
  app,
  page,
  browser,
}) => {
  await page.goto(app.setupUrl);
  await page.getByLabel("Name").fill("Ada");
  await page.getByLabel("Email").fill("admin@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create account" }).click();

  await page.getByLabel("Agent name").fill("Scout");
  await page.getByRole("button", { name: "Create agent" }).click();
  const shownKey = page.getByRole("group", { name: "key", exact: true });
  const key = await shownKey.innerText();
  for (const client of ["Claude Code", "Cursor", "VS Code", "Codex", "curl"]) {
    await page.getByRole("tab", { name: client }).click();
    await expect(page.getByRole("tabpanel", { name: client })).toContainText(key);
    await expect(page.getByRole("tabpanel", { name: client })).toContainText(app.url);
  }
  await expect(page.getByText("Waiting for scout to connect")).toBeVisible();

  const outsider = await browser.newPage();
  const member = await app.addMember("member@example.com");
  await member.use(outsider);
  const overheard = await visit(outsider, `${app.url}/reports`);
  const feed = await page.context().newPage();
  await visit(feed, "/reports");

  const client = await clients(app.url, bearer(key)).mcp();
  const report = openReport(feed);
  const renderings = {
    leads: () =>
      expect(report.locator("tbody tr")).toHaveText([
        /Alder Freight.*48,000/,
        /Brightwell/,
        /Müller/,
        /Dunmore/,
      ]),
    competitors: () =>
      expect(report.getByRole("listitem")).toContainText(["single sign-on", "Berlin", "Team plan"]),
    health: () => expect(report.getByRole("definition")).toContainText(["99.94%", "3", "412.8"]),
    async coherence() {
      await expect(report.getByRole("heading", { name: "Two contradictions remain" })).toBeVisible();
      await expect(report.getByRole("definition")).toContainText(["1,284", "2", "17"]);
    },
    async brief() {
      await expect(report.locator("strong")).toHaveText("One decision today:");
      await expect(report.getByRole("cell", { name: "4 new leads" })).toBeVisible();
    },
    crawl: () => expect(report).toContainText(/frontier.*resume_token.*c2VlZC00Mg/s),
  };

  const links: string[] = [];
  for (const [name, example] of Object.entries(examples)) {
    const { structuredContent } = await client.callTool({ name: "report", arguments: example });
    links.push((structuredContent as { url: string }).url);
    await expect(rows(feed).first()).toContainText(example.title);
    await rows(feed).first().click();
    await expect(report.getByRole("heading", { name: example.title })).toBeVisible();
    await renderings[name as keyof typeof examples]();
    await report.hover();
  }
  await client.close();
  await expect(rows(feed)).toHaveCount(6);

  await expect(page.getByRole("article", { name: examples.leads.title })).toContainText("Alder Freight");
  await expect(shownKey).toHaveText(key);

  // Events keep their order, so once this one is heard, any of the six would have been.
  const own = await member.agent("own");
  await own.api.reports.create.mutate(aReport({ title: "My own" }));
  await expect(rows(outsider)).toHaveText([/My own/]);
  expect(overheard.filter((frame) => frame.includes("agent_report"))).toEqual([
    expect.stringContaining("My own"),
  ]);
  await outsider.goto(links[0] ?? "");
  await expect(outsider.getByText("This report is not here")).toBeVisible();
  await outsider.goto(`${app.url}/agents/scout`);
  await expect(outsider.getByText("This agent is not here")).toBeVisible();
  await outsider.close();
});

test("the first screen gives way once there is a report to read", async ({ page, scout }) => {
  await visit(page, "/");
  await expect(page.getByRole("heading", { name: "Add your first agent" })).toBeVisible();
  await scout.api.reports.create.mutate(examples.health);
  await expect(page.getByRole("main")).toContainText("99.94%");
});

test("a name that cannot be used is explained, and kept", async ({ page, scout: _takesTheName }) => {
  await page.goto("/agents?add");
  await page.getByLabel("Agent name").fill("scout");
  await page.getByLabel("Let it read").check();
  await page.getByRole("button", { name: "Create agent" }).click();
  await expect(page.getByText('The name "scout" is taken')).toBeVisible();
  await expect(page.getByLabel("Agent name")).toHaveValue("scout");

  await page.getByLabel("Agent name").fill("Chief of Staff");
  await page.getByRole("button", { name: "Create agent" }).click();
  await page.getByRole("link", { name: "Go to the agent's page" }).click();
  await expect(page).toHaveURL("/agents/chief-of-staff");
  await expect(page.getByText("Reads other agents")).toBeVisible();
});
