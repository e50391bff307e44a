import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "playwright/test";

/** What axe finds wrong with the page, or with the part of it that a selector names. */
export async function axeFaults(page: Page, within = ":root") {
  const { violations } = await new AxeBuilder({ page })
    .include(within)
    // Every rule still runs. Describing each element that passed is most of the work.
    .options({ resultTypes: ["violations"] })
    // The other mode opens a second tab for each run, to reach frames from other sites. Our pages have none.
    .setLegacyMode()
    .analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}
