import type { Page } from "playwright/test";
import type { clients } from "#test/clients";
import { aReport } from "#test/examples";

/** Files a report and opens its page, ready to take clicks. */
export async function openReport(
  page: Page,
  agent: ReturnType<typeof clients>,
  report: Parameters<typeof aReport>[0],
  query = "",
) {
  const { report_id: id } = await agent.api.reports.create.mutate(aReport(report));
  await page.goto(`/reports/${id}${query}`);
  // A time gains its local reading once the page has hydrated.
  await page.locator("article header time[title]").first().waitFor();
  return id;
}

/** Chooses from the menu above the open report. */
export async function chooseAction(page: Page, name: string | RegExp) {
  await page.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name }).click();
}

export const column = (page: Page, index: number) => page.locator(`article tbody td:nth-child(${index + 1})`);

export const accounts = (length: number) =>
  Array.from({ length }, (_, index) => ({
    name: `Account ${index + 1}`,
    revenue: `$${(((index * 7919) % length) + 1).toLocaleString("en-US")}`,
    plan: ["free", "team", "business"][index % 3],
  }));
