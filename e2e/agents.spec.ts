import { bearer, clients } from "#test/clients";
import { aReport } from "#test/examples";
import { fileMany, visit } from "./feed-page";
import { expect, test } from "./fixtures";

test("a key is rotated with no gap", async ({ app, page, scout }) => {
  await visit(page, "/agents/scout?tab=keys");
  await page.getByLabel("Label for a new key").fill("laptop");
  await page.getByRole("button", { name: "Add key" }).click();
  const rotated = clients(
    app.url,
    bearer(await page.getByRole("group", { name: "key", exact: true }).innerText()),
  );
  const keys = page.getByRole("table", { name: "Keys" }).locator("tbody tr");
  await expect(keys.last()).toHaveText(/laptop.*Never/);

  await rotated.api.reports.list.query();
  await expect(page.getByText("scout has connected")).toBeVisible();
  await scout.api.reports.create.mutate(aReport({ title: "With the old key" }));
  await expect(keys.first()).not.toContainText("Never");
  await expect(page.getByText("It works")).toBeHidden();
  await rotated.api.reports.create.mutate(aReport({ title: "With the new key" }));
  await expect(page.getByRole("article", { name: "With the new key" })).toBeVisible();
  await expect(keys.last()).not.toContainText("Never");

  await keys.first().getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("button", { name: "Revoke key" }).click();
  await expect(keys).toHaveText([/laptop/]);
  expect((await scout.rest("POST", "/reports", aReport())).status).toBe(401);
  expect((await rotated.rest("POST", "/reports", aReport())).status).toBe(201);
});

test("an agent is shared with a person, and with everyone", async ({ page, scout: _exists, member }) => {
  const canRead = async () => (await member.rest("GET", "/agents/scout")).status === 200;
  await visit(page, "/agents/scout?tab=sharing");
  await page.getByLabel("Email of a person").fill(member.email);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect.poll(canRead).toBe(true);
  await page.getByRole("button", { name: `Stop sharing with ${member.email}` }).click();
  await expect.poll(canRead).toBe(false);
  await page.getByRole("switch", { name: "Share with everyone" }).click();
  await expect.poll(canRead).toBe(true);

  await member.use(page);
  await page.reload();
  const tabs = page.getByRole("navigation", { name: "Agent", exact: true });
  await expect(tabs.getByRole("link", { name: "Reports" })).toHaveAttribute("aria-current", "page");
  await expect(tabs.getByRole("link", { name: /Keys|Sharing|Settings/ })).toHaveCount(0);
});

test("sharing an agent that reads others first warns that it may quote them", async ({ page, admin }) => {
  await admin.agent("chief", { read_fleet: true });
  await visit(page, "/agents/chief?tab=sharing");
  const everyone = page.getByRole("switch", { name: "Share with everyone" });
  await everyone.click();
  await expect(page.getByRole("alertdialog")).toContainText("its reports may quote them");
  expect((await admin.api.agents.get.query({ name: "chief" })).shared_with).toEqual([]);
  await page.getByRole("button", { name: "Share anyway" }).click();
  await expect(everyone).toBeChecked();
});

test("deleting an agent says how many reports go, as of now", async ({ page, scout }) => {
  await visit(page, "/agents");
  await page.getByRole("link", { name: "scout" }).click();
  await page
    .getByRole("navigation", { name: "Agent", exact: true })
    .getByRole("link", { name: "Settings" })
    .click();
  await fileMany(scout, 3);
  await page.getByRole("button", { name: "Delete agent" }).click();
  await page.getByRole("button", { name: "Delete agent and 3 reports" }).click();
  await expect(page.getByText("No agents yet")).toBeVisible();
});

test("a long list of agents pages, searches, and shows who has just filed", async ({
  page,
  admin,
  scout,
}) => {
  for (let index = 100; index < 220; index++) await admin.agent(`agent-${index}`);
  await visit(page, "/agents");
  const agents = page.locator("tbody tr");
  for (const count of [50, 100]) {
    await expect(agents).toHaveCount(count);
    await agents.last().scrollIntoViewIfNeeded();
  }
  await expect(agents.last()).toHaveText(/scout.*None yet/);
  await fileMany(scout, 1);
  await expect(agents.last()).toContainText("just now");

  await page.getByLabel("Find an agent").fill("T-21");
  await expect(agents).toHaveCount(10);
});

test("an admin's open list follows agents that are added and deleted elsewhere", async ({
  page,
  scout: _exists,
  member,
}) => {
  await visit(page, "/agents");
  const agents = page.locator("tbody tr");
  await member.agent("theirs");
  await expect(agents).toHaveText([/scout/, /theirs/]);
  await member.api.agents.delete.mutate({ name: "theirs" });
  await expect(agents).toHaveText([/scout/]);
});

test("an agent's trends open on a series that has numbers", async ({ page, scout }) => {
  await scout.api.reports.create.mutate(aReport({ report_type: "a.notes", payload: "All is well." }));
  await scout.api.reports.create.mutate(aReport({ report_type: "b.health", payload: { latency_ms: 12 } }));
  await page.goto("/agents/scout?tab=trends");
  await expect(page.getByRole("group", { name: "Latency" })).toContainText("12 ms");
});

test("an agent has its page, whatever its name means to a router", async ({ page, admin }) => {
  const names = ["x", "x.rsc", "x.rsc.rsc", "x.segment.rsc", "x.json", "x.", "index", "constructor"];
  for (const name of names) await admin.agent(name);
  for (const name of names) {
    await page.goto(`/agents/${name}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  }

  await page.goto("/agents");
  await page.getByRole("link", { name: "x.rsc", exact: true }).click();
  await page.getByRole("link", { name: "Keys" }).click();
  await expect(page).toHaveURL(/\?tab=keys$/);
  await expect(page).toHaveTitle("x.rsc · Debrief");
});
