import { file } from "#test/series";
import { expect, test } from "./fixtures";
import { accounts } from "./report-page";

const MOST_KIB = 800;

test(`the overview, the feed and a report each load at most ${MOST_KIB} KiB of script`, async ({
  page,
  scout,
}) => {
  await file(scout, { errors: 3, accounts: accounts(8) });
  const id = await file(scout, { errors: 10, accounts: accounts(9) });

  let scripts: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (response.request().resourceType() === "script") scripts.push(response.body());
  });
  for (const path of ["/", "/reports", `/reports/${id}`]) {
    scripts = [];
    await page.goto(path, { waitUntil: "networkidle" });
    const kib = Buffer.concat(await Promise.all(scripts)).length / 1024;
    // React alone is larger, so anything less means that scripts went uncounted.
    expect(kib, path).toBeGreaterThan(200);
    expect.soft(kib, path).toBeLessThanOrEqual(MOST_KIB);
  }
});
