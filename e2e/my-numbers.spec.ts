import { aReport } from "#test/examples";
import { expect, test } from "./fixtures";
import { openReport } from "./report-page";

const bill = (ec2: number, signups: number) => ({
  report_type: "finance.cloud_bill",
  payload: {
    signups,
    error_rate: "0.4%",
    services: [
      { service: "EC2", cost_usd: ec2 },
      { service: "S3", cost_usd: 31 },
      { service: "RDS", cost_usd: 120 },
    ],
  },
});

test("a tile, a row and a total each go to the overview in one click, and stay live @postgres", async ({
  page,
  scout,
}) => {
  await scout.api.reports.create.mutate(aReport(bill(400, 7)));
  await openReport(page, scout, bill(446, 12));
  await page.getByRole("button", { name: "Add Signups to My numbers" }).click();
  await page.getByRole("button", { name: "Add the total of Cost to My numbers" }).click();
  await page.getByRole("cell", { name: "EC2" }).first().click();
  await page.getByRole("group", { name: "Add to My numbers" }).getByRole("button", { name: "Cost" }).click();
  await expect(page.getByText("EC2: Cost is now at the top of your overview")).toBeVisible();

  await page.goto("/");
  const numbers = page.getByRole("region", { name: "My numbers" }).getByRole("listitem");
  await expect(numbers).toHaveText([/^Signups125/, /^Cost, total\$597\$46/, /^EC2: Cost\$446\$46/]);

  async function choose(number: string, item: string) {
    await page.getByRole("button", { name: `Actions for ${number}`, exact: true }).click();
    await page.getByRole("menu").getByText(item).click();
  }
  await choose("Signups", "Sum for this month");
  await choose("EC2: Cost", "Move earlier");
  await expect(numbers.nth(1)).toHaveAccessibleName("EC2: Cost");
  await choose("Cost, total", "Remove");
  await choose("EC2: Cost", "Rename");
  await page.getByLabel("Name", { exact: true }).fill("Compute");
  await page.keyboard.press("Enter");

  await scout.api.reports.create.mutate(aReport(bill(440, 1)));
  await expect(numbers).toHaveText([/^Signups20this month/, /^Compute\$440\$6/]);
});

test("a wall opens without signing in, outlasts a restart, and ends with its link", async ({
  app,
  page,
  browser,
  admin,
  scout,
}) => {
  const { report_id } = await scout.api.reports.create.mutate(aReport(bill(400, 7)));
  const { series_id } = await admin.api.reports.summary.query({ id: report_id });
  await admin.api.myNumbers.add.mutate({ series_id: series_id ?? "", metric: "signups" });
  await page.goto("/");
  await page.getByRole("button", { name: "Wall screen" }).click();
  await page.getByRole("button", { name: "Make link" }).click();
  const url = await page.getByText(/\/wall#/).innerText();

  const screen = await (await browser.newContext({ viewport: { width: 1920, height: 1080 } })).newPage();
  await screen.goto(url);
  await expect(screen.getByRole("listitem")).toHaveText(/^Signups7/);
  await expect(screen.getByRole("status").first()).toHaveText(/Nothing needs attention/);

  await app.stop();
  await expect(screen.getByText(/Out of touch since/)).toBeVisible();
  await app.start();
  await scout.api.reports.create.mutate(aReport({ ...bill(400, 9), status: "error" }));
  await expect(screen.getByRole("listitem")).toHaveText(/^Signups92/);
  await expect(screen.getByRole("status").first()).toHaveText(/1 item needs attention/);

  // One request is never answered, and the wall gives up on it.
  await screen.clock.install();
  await screen.reload();
  await expect(screen.getByRole("listitem")).toBeVisible();
  const hanging = new Promise((resolve) => void screen.route("**/myNumbers.wall*", resolve, { times: 1 }));
  await scout.api.reports.create.mutate(aReport(bill(400, 11)));
  await hanging;
  await screen.clock.fastForward("00:31");
  await expect(screen.getByRole("listitem")).toHaveText(/^Signups112/);

  const { links } = await admin.api.links.list.query();
  await admin.api.links.revoke.mutate({ id: links[0]?.id ?? "" });
  await expect(screen.getByText("This link has ended")).toBeVisible();
});
