import { describe, expect, test } from "vitest";
import { catchingUp, down } from "#test/catch-up";
import { seriesIdOf } from "#test/series";
import { isEmpty } from "@/core/catch-up/sections";

describe("marking as read", () => {
  test("loses nothing that came after the catch-up was drawn, and reading it marks nothing", async () => {
    const { later, unread, owner } = await catchingUp();
    await later({ errors: 3 });
    const { as_of } = await unread();
    expect((await unread()).series).toHaveLength(1);
    await later({ errors: 40 }, down);
    await later({ errors: 40 });

    await owner.api.catchUp.markRead.mutate({ as_of });
    expect(await unread()).toMatchObject({
      closed: [{ kind: "flagged" }],
      series: [{ report_count: 2, summary: "Errors 3 → 40" }],
    });
  });

  test("one series takes its incidents with it, for that person alone, and a chosen span still shows it", async () => {
    const { later, unread, owner, admin } = await catchingUp();
    await later({ errors: 40 }, down);
    const series_id = await seriesIdOf(owner, await later({ errors: 3 }));
    await later({ pages: 1 }, { report_type: "ops.crawl" });

    await owner.api.catchUp.markRead.mutate({ as_of: (await unread()).as_of, series_id });
    expect(await unread()).toMatchObject({ closed: [], series: [{ report_type: "ops.crawl" }] });
    expect(await unread(admin)).toMatchObject({ closed_count: 1, series_count: 2 });
    expect(await owner.api.catchUp.get.query({ hours: 1 })).toMatchObject({
      closed_count: 1,
      series_count: 2,
    });
  });

  test("opening the latest report reads its series, but not the incident before it", async () => {
    const { later, unread, owner } = await catchingUp();
    await later({ errors: 40 }, down);
    await owner.api.changes.visit.mutate({ id: await later({ errors: 3 }) });

    expect(await unread()).toMatchObject({ closed_count: 1, series: [] });
  });

  test("an old tab unreads nothing, and a made-up moment hides nothing that is yet to come", async () => {
    const { later, readAll, unread, owner } = await catchingUp();
    const { as_of: old } = await unread();
    await later({ errors: 3 });
    await readAll();
    await owner.api.catchUp.markRead.mutate({ as_of: old });
    expect(isEmpty(await unread())).toBe(true);

    await owner.api.catchUp.markRead.mutate({ as_of: "999999.9999999999999" });
    await later({ errors: 40 }, down);
    await later({ errors: 4 });
    expect(await unread()).toMatchObject({ closed_count: 1, series_count: 1 });
    await expect(owner.api.catchUp.markRead.mutate({ as_of: "yesterday" })).rejects.toThrow(/not the as_of/);
  });
});
