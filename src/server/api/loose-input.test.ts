import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";

test("a padded or capitalised choice is read like the clean one, in a tool, a query and a body", async () => {
  const { owner, scout } = await team({ env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });
  const shops = [1, 3, 2].map((sales) => ({ shop: `No. ${sales}`, sales }));
  const { report_id } = await scout.api.reports.create.mutate(
    aReport({ status: "error", payload: { shops } }),
  );

  const sorted = await scout.tool("get_report", { report_id, sort: "sales", order: " DESC " });
  expect(sorted.body.payload).toMatchObject([{ sales: 3 }, { sales: 2 }, { sales: 1 }]);
  expect((await owner.rest("GET", "/reports?status=Error%20")).body.reports).toHaveLength(1);

  const addWebhook = async (attention_kinds: unknown[]) =>
    (
      await owner.rest("POST", "/webhooks", {
        url: "http://127.0.0.1/hook",
        format: "Slack",
        attention_kinds,
      })
    ).body;
  await addWebhook(["Late", " FLAGGED "]);
  expect((await owner.api.webhooks.list.query()).webhooks).toMatchObject([
    { format: "slack", attention_kinds: ["late", "flagged"] },
  ]);
  for (const wrong of ["overdue", 3])
    expect((await addWebhook([wrong])).message).toContain("must be one of question, late");
});
