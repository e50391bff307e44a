import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures";
import { accounts, column, openReport } from "./report-page";

const filler = "Demand held steady across the northern shops.\n\n".repeat(600);

test("maths and code are set by libraries that only their pages load, within the page's policy", async ({
  page,
  scout,
  app,
}) => {
  const [requests, errors]: string[][] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const scripts: Promise<string>[] = [];
  page.on(
    "response",
    (response) => response.url().endsWith(".js") && scripts.push(response.text().catch(() => "")),
  );

  await openReport(page, scout, { payload: { markdown: "From $5 to $8.\n\n```\nplain\n```" } });
  expect((await Promise.all(scripts)).join("")).not.toMatch(/KaTeX parse error|hljs-/);

  const markdown =
    "Rate \\(r_i\\), broken \\(\\frac{a\\), $5 and $8.\n\n\\[\n\\sum_i n_i\n\\]\n\n```python\nreturn 1\n```";
  await openReport(page, scout, { payload: { markdown, log: "\u001b[31mfailed\u001b[0m load\nok" } });
  await expect(page.locator(".katex")).toHaveCount(2);
  await expect(page.locator(".markdown").first()).toContainText("broken \\(\\frac{a\\), $5 and $8.");
  await expect(page.locator(".hljs-keyword")).toHaveText("return");
  await expect(page.locator("pre .text-danger")).toHaveText("failed");
  expect(await page.evaluate(async () => (await document.fonts.load("1em KaTeX_Main")).length)).toBe(1);
  expect(requests.filter((url) => !url.startsWith(app.url))).toEqual([]);
  expect(errors).toEqual([]);
});

test("a footnote of a long text opens in place", async ({ page, scout }) => {
  await openReport(page, scout, {
    payload: { markdown: `Revenue rose[^1].\n\n${filler}[^1]: Unaudited figure.` },
  });
  await page.getByRole("button", { name: "Footnote 1" }).click();
  await expect(page.getByRole("dialog", { name: "Footnote 1" })).toHaveText("Unaudited figure.");
});

test("a search opens a long text at its match, on a page and beside the feed", async ({ page, scout }) => {
  const markdown = `The start.\n\n${filler}An outage.\n\n${filler}The Osaka outage began.\n\n${filler}`;
  const id = await openReport(page, scout, { payload: { markdown } }, "?search=outage+osaka");
  await expect(page.locator("article mark", { hasText: "Osaka" })).toBeInViewport();
  await page.goto(`/reports?search=outage+osaka&report=${id}`);
  await expect(page.locator(".markdown mark", { hasText: "Osaka" })).toBeInViewport();
  await page.getByRole("button", { name: "Read from the start" }).click();
  await expect(page.locator(".markdown").getByText("The start.")).toBeVisible();
});

test("a filtered and sorted table exports as shown, or whole", async ({ page, scout }) => {
  await openReport(page, scout, { payload: { accounts: accounts(6) } });
  await expect(page.getByRole("radio", { name: "Bar" })).toBeVisible();
  await expect(page.getByRole("radio", { name: "Line" })).toHaveCount(0);
  await page.getByRole("button", { name: "Revenue", exact: true }).click();
  await page.getByLabel("Filter rows").fill("team");
  await expect(column(page, 0)).toHaveText(["Account 5", "Account 2"]);

  async function namesIn(item: string) {
    await page.getByRole("button", { name: "Export" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: item }).click();
    return (await readFile(await (await download).path(), "utf8")).match(/Account \d/g);
  }
  expect(await namesIn("CSV, as shown")).toEqual(["Account 5", "Account 2"]);
  expect(await namesIn("CSV, whole table")).toHaveLength(6);
});

test("the server draws the start of a heavy report, and the browser all of it", async ({ page, scout }) => {
  const section = "Revenue rose **12%** in the north.\n\n".repeat(150);
  const payload = {
    north: section,
    south: section,
    nested: `Deep\n\n${"- ".repeat(3000)}floor`,
    closing: "## The end\n\nThat is all.",
  };
  const id = await openReport(page, scout, { payload });
  await expect(page.getByText("- - floor")).toBeVisible();
  await expect(page.getByRole("heading", { name: "The end" })).toBeVisible();
  await expect(page.locator(".markdown strong")).toHaveCount(300);

  const html = await (await page.request.get(`/reports/${id}`)).text();
  expect(html).toContain("<strong>12%</strong>");
  expect(html.split("<strong>12%</strong>").length).toBeLessThan(150);
});
