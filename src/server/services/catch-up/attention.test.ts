import { describe, expect, test } from "vitest";
import { catchingUp, down } from "#test/catch-up";
import { seriesIdOf } from "#test/series";
import { outcomeOf, sectionsOf } from "@/core/catch-up/sections";
import { MINUTE } from "@/core/time";

describe("attention", () => {
  test("questions lead, and one that was answered is no incident", async () => {
    const { later, unread, owner, scout } = await catchingUp();
    const answered = await later(
      { n: 1 },
      { question: "Ship it?", options: ["Yes", "No"], subject: "first" },
    );
    await later({ n: 2 }, { question: "Renew the domain?", options: ["Yes", "No"], subject: "second" });
    await later({ up: 0 }, down);
    await owner.api.questions.answer.mutate({ id: answered, option: "Yes" });

    expect(await unread()).toMatchObject({
      open: [{ question: { text: "Renew the domain?" } }, { kind: "flagged" }],
      closed: [],
    });
    expect((await scout.tool("catch_up")).body.open).toMatchObject([
      { message: "Renew the domain?" },
      { kind: "flagged" },
    ]);
  });

  test("an outage that ended leaves a trace, which one series' flapping does not push out", async () => {
    const { later, unread, clock } = await catchingUp();
    await later({ up: 0 }, down);
    clock.advance(11 * MINUTE);
    await later({ up: 3 });
    for (let run = 0; run < 55; run++) {
      await later({ up: 0 }, { ...down, title: "Flaky", report_type: "ops.flaky" });
      await later({ up: 1 }, { report_type: "ops.flaky" });
    }

    const catchUp = await unread();
    expect(catchUp.closed_count).toBe(56);
    expect(sectionsOf(catchUp).incidents.map(outcomeOf)).toEqual([
      "55 times; recovered after 60 seconds",
      "Recovered after 12 minutes",
    ]);
  });

  test("what is open stays, errors first, whatever is read or muted; what is snoozed or self-dismissed goes", async () => {
    const { later, readAll, unread, owner, admin, ctx } = await catchingUp();
    const series_id = await seriesIdOf(owner, await later({ up: 0 }, down));
    for (const subject of ["kept", "snoozed", "dismissed"])
      await later({ up: 1 }, { status: "warning", subject });
    const [, dismissed, snoozed] = (await unread()).open;
    await readAll();
    await ctx.db.write((tx) =>
      tx.seriesVisit.create({ data: { user_id: owner.id, series_id, muted: true } }),
    );
    await later({ up: 1 }, down);
    await owner.api.attention.snooze.mutate({ id: snoozed?.id ?? "" });
    await owner.api.attention.dismiss.mutate({ id: dismissed?.id ?? "" });

    const catchUp = await unread();
    expect(catchUp).toMatchObject({
      open: [{ severity: "error" }, { subject: "kept" }],
      open_count: 2,
      closed: [],
    });
    expect(sectionsOf(catchUp)).toMatchObject({ moved: [], routine: [{ muted: true }] });
    expect(sectionsOf(await unread(admin)).incidents.map(outcomeOf)).toEqual([`Dismissed by ${owner.email}`]);
  });
});
