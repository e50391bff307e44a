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

test("scripts and styles are sent compressed, to be kept", async ({ page, request }) => {
  await page.goto("/login");
  const script = await page.locator("script[async]").first().getAttribute("src");
  const style = await page.locator("link[rel=stylesheet]").first().getAttribute("href");
  for (const [path, type] of [
    [script ?? "", "javascript"],
    [style ?? "", "text/css"],
  ] as const) {
    const packed = await request.get(path);
    expect(packed.headers()).toMatchObject({
      "content-encoding": "gzip",
      "content-type": expect.stringContaining(type),
      "cache-control": expect.stringContaining("immutable"),
    });
    const plain = await request.get(path, { headers: { "accept-encoding": "identity" } });
    expect(plain.headers()["content-encoding"]).toBeUndefined();
    expect(await plain.text()).toBe(await packed.text());
  }
  for (const path of ["chunks/none.js", "..%2fBUILD_ID", "%"]) {
    expect((await request.get(`/_next/static/${path}`)).status(), path).toBe(404);
  }
});
