import { aReport } from "#test/examples";
import { expect, test } from "./fixtures";

test.use({ timezoneId: "America/Los_Angeles", viewport: { width: 390, height: 844 }, hasTouch: true });

test("on a phone west of UTC, values read as they were sent, and a tap gives every digit", async ({
  page,
  scout,
}) => {
  const payload = {
    budget: "12.400 €",
    median_first_response: "7m 18s",
    share: 1 / 3,
    opened: "2026-12-21 09:30",
    events: [
      { ts: "2026-12-22T20:00:00Z", label: "Deployed" },
      { ts: "2026-12-22T02:00:00Z", label: "Tested" },
      { ts: "2026-12-22", label: "Announced" },
    ],
  };
  const { report_id } = await scout.api.reports.create.mutate(aReport({ payload }));
  await page.goto(`/reports/${report_id}`);

  await expect(page.getByText(/^\w+day, \d+ Dec 2026$/)).toHaveText([
    "Tuesday, 22 Dec 2026",
    "Monday, 21 Dec 2026",
  ]);
  for (const text of ["12.400 €", "7m 18s", "2026-12-21 09:30"])
    await expect(page.getByText(text, { exact: true })).toBeVisible();
  await page.getByRole("button", { name: "≈0.333333" }).tap();
  await expect(page.getByText("0.3333333333333333")).toBeVisible();
});
