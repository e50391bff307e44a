import { expect, test } from "vitest";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { indexNextSlice } from "./index-reports";

test("a large report is found from the moment it is filed, so no cursor or open feed passes it by", async () => {
  const { ctx, scout, owner, colleague } = await team();
  const words = Array.from({ length: 12_000 }, (_, index) => `w${index}`).join(" ");
  const file = async (text: string) =>
    (await scout.api.reports.create.mutate(aReport({ payload: { text } }))).report_id;
  const [large, small] = [await file(`aardvark ${words} zürich`), await file("aardvark zürich")];
  const found = async (input: object, reader = owner) =>
    (await reader.api.reports.list.query(input)).reports.map(({ id }) => id);

  let slices = 0;
  do {
    expect(await found({ search: "aard zur", after: "0" })).toEqual([large, small]);
    expect(await found({ search: "zurich aardvark" })).toEqual([small, large]);
    expect(await found({ search: "aardvark urich" })).toEqual([]);
    expect(await found({ search: "aardvark" }, colleague)).toEqual([]);
  } while ((await indexNextSlice(ctx)) && ++slices);
  expect(slices).toBeGreaterThan(1);
});
