import { aReport } from "#test/examples";
import { expect, test } from "./fixtures";
import { openReport } from "./report-page";

const invoice = (number: number) =>
  aReport({
    report_type: "finance.invoice",
    subject: `INV-${number}`,
    title: `Invoice ${number} is over the limit`,
    payload: { amount_usd: 4200 },
    question: `Pay invoice ${number}?`,
    options: ["Approve", "Hold", "Reject"],
  });

test("an agent asks and waits, a person answers on a phone, and the agent goes on @postgres", async ({
  page,
  browser,
  admin,
  scout,
  member,
}) => {
  const { body: receipt } = await scout.tool("report", invoice(1));
  const waiting = scout.tool("get_replies", { report_id: receipt.report_id, wait_seconds: 50 });

  await admin.api.agents.share.mutate({ name: "scout", email: member.email });
  const other = await (await browser.newContext()).newPage();
  await member.use(other);
  await other.goto(receipt.url);
  await expect(other.getByText("ask the agent's owner to let you reply")).toBeVisible();
  await expect(other.getByRole("button", { name: "Approve" })).toHaveCount(0);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/attention");
  await page.getByRole("link", { name: "Answer", exact: true }).click();
  await page.getByLabel("Add a comment").fill("Wait for the delivery note.");
  await page.getByRole("button", { name: "Hold" }).click();

  expect((await waiting).body.replies).toMatchObject([
    { kind: "answer", option: "Hold", text: "Wait for the delivery note.", by: admin.email },
  ]);
  for (const each of [page, other])
    await expect(each.getByRole("region", { name: "Question" })).toHaveText(
      /admin answered: Hold.*Given to the agent/,
    );

  const { body: second } = await scout.tool("report", invoice(2));
  await page.goto(second.url);
  await expect(page.getByLabel("Leave the agent a note")).toBeVisible();
  await scout.tool("withdraw_question", { report_id: second.report_id });
  await expect(page.getByRole("region", { name: "Question" })).toContainText("The agent withdrew it");
});

test("a share can be allowed to reply, and many questions are declined at once", async ({
  page,
  admin,
  scout,
  member,
}) => {
  await admin.api.agents.share.mutate({ name: "scout", email: member.email });
  await page.goto("/agents/scout?tab=sharing");
  await expect(async () => {
    await page.getByLabel(`What ${member.email} can do`).selectOption("Can reply");
    expect((await admin.api.agents.get.query({ name: "scout" })).reply_shared_with).toEqual([member.email]);
  }).toPass();

  await scout.api.reports.createMany.mutate({ reports: [1, 2, 3].map(invoice) });
  await member.use(page);
  await page.goto("/attention");
  await page.getByRole("button", { name: "Clear questions" }).click();
  await page.getByRole("checkbox", { name: "Pay invoice 2?" }).uncheck();
  await page.getByRole("button", { name: "Decline 2 questions" }).click();

  await expect(page.getByRole("list", { name: "Attention items" }).getByRole("listitem")).toHaveText([
    /Pay invoice 2/,
  ]);
  expect((await scout.api.replies.list.query({})).replies.map(({ kind }) => kind)).toEqual([
    "declined",
    "declined",
  ]);
});

test("a note on a row reaches the agent, and follows the row into the next report", async ({
  page,
  scout,
}) => {
  const leads = (...companies: string[]) => ({
    payload: { leads: companies.map((company) => ({ company, stage: "new" })) },
  });
  await openReport(page, scout, leads("Alder", "Birch"));
  await page.getByRole("cell", { name: "Birch" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Leave the agent a note on this row").fill("This lead is bad.");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(dialog.getByText("The agent has not had it yet")).toBeVisible();

  const receipt = await scout.api.reports.create.mutate(aReport(leads("Cedar", "Alder", "Birch")));
  expect(receipt.replies).toMatchObject([{ kind: "note", row: "Birch", text: "This lead is bad." }]);
  await expect(dialog.getByText("Given to the agent")).toBeVisible();

  await page.goto(receipt.url);
  await page.getByRole("row").filter({ hasText: "Note" }).getByText("Birch").click();
  await expect(dialog.getByText("This lead is bad.")).toBeVisible();
  await dialog.getByRole("button", { name: "Delete this note" }).click();
  await expect(dialog.getByText("This lead is bad.")).toHaveCount(0);
});
