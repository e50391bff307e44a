import { describe, expect, test, vi } from "vitest";
import { excuseDowntime, openDueItems } from "@/server/services/attention/sweep";
import { rebuild, rebuildIfDue } from "@/server/services/rebuild/rebuild";
import { releases } from "./frozen";
import { dailyReport, DAYS, SERIES, timeOf, TROUBLES } from "./series";
import { storeOf, upgraded } from "./thaw";

const stages = {
  "before its rebuild": async () => undefined,
  "part of the way through its rebuild": (ctx) => {
    const stopping = new AbortController();
    return rebuild(ctx, { signal: stopping.signal, onProgress: (done) => done > 0 && stopping.abort() });
  },
  "after its rebuild": rebuildIfDue,
};

const cases = releases().flatMap((release) => Object.keys(stages).map((stage) => [release, stage]));

describe.for(cases)("the store of %s, %s,", ([release, stage]) => {
  async function start() {
    const server = await upgraded(await storeOf(release));
    const { ctx, owner, scout } = server;
    const items = () => ctx.db.attentionItem.findMany({ orderBy: { seq: "asc" } });
    const [stored, deliveries] = [await items(), await ctx.db.webhookDelivery.count()];
    await excuseDowntime(ctx);
    await stages[stage](ctx);
    await openDueItems(ctx);
    expect([await items(), await ctx.db.webhookDelivery.count()]).toEqual([stored, deliveries]);

    let told = stored.length;
    return {
      ...server,
      idOf: async (report_type: string) => (await owner.series.list.query({ report_type })).series[0].id,
      file: (report_type: string, payload: object) =>
        scout.reports.create.mutate({ report_type, title: "Daily", payload }),
      /** The items that have opened since this was last called. */
      async news() {
        const opened = (await items()).slice(told);
        told += opened.length;
        return opened.map(({ report_type, kind }) => `${report_type} ${kind}`).sort();
      },
    };
  }

  test("is quiet while nothing changes, and tells of a trouble that ends and returns", async () => {
    const { owner, scout, news } = await start();
    const troubled = Object.keys(SERIES).filter((type) => type.split(".")[1] in TROUBLES);
    async function fileOn(day: number, types: string[], asOnDay: number) {
      vi.setSystemTime(timeOf(day));
      const reports = types.map((type) => dailyReport(type, asOnDay));
      return (await scout.reports.createMany.mutate({ reports })).receipts.flatMap(
        ({ warnings }) => warnings,
      );
    }
    const shown = async (state) =>
      (await owner.attention.list.query({ agent_name: "scout", state })).items.map(({ id }) => id).sort();

    const before = [await shown("open"), await shown("snoozed")];
    // Only a series that began in 0.1.0 goes on reading this as a number.
    const warnings = release === "0.1.0" ? [] : [expect.stringContaining('"12.000"')];
    expect(await fileOn(DAYS, Object.keys(SERIES), DAYS)).toEqual(warnings);
    expect([await news(), await shown("open"), await shown("snoozed")]).toEqual([[], ...before]);

    for (const day of [1, 2, 3]) await fileOn(DAYS + day, troubled, day);
    expect([await news(), await shown("snoozed")]).toEqual([[], []]);
    const returning = troubled.filter((type) => !type.endsWith("unusual"));
    await fileOn(DAYS + 4, returning, DAYS);
    expect(await news()).toEqual(returning.map((type) => `${type} ${type.split(".")[1]}`).sort());
  });

  test("keeps every limit, baseline and schedule armed, though keys, units and layouts change", async () => {
    const { ctx, owner, idOf, file, news } = await start();
    await owner.attention.addRule.mutate({ id: await idOf("sales.leads"), metric: "risks", above: 0 });
    expect(await news()).toEqual(["sales.leads threshold"]);

    vi.setSystemTime(timeOf(DAYS));
    await file("ops.health", { latency: "61 s", errors: 1 });
    await file("ops.services", { services: { api: { p95_ms: 211 }, web: { p95_ms: 90 } } });
    await file("sales.leads", {
      metrics: { leads: 40 },
      leads: ["Alder", "Birch", "Cedar", "Elm"],
      risks: ["Churn"],
    });
    await file("finance.costs", {
      ...dailyReport("finance.costs", DAYS).payload,
      cost_eur: 96,
      cost_usd: 10,
      refunds_cents: 5101,
    });
    await file("sales.signups", { plan: ["Free", "Team"], signups: [41, 8] });
    expect(await news()).toEqual([
      "finance.costs threshold",
      "finance.costs threshold",
      "finance.costs unusual",
      "ops.health threshold",
      "ops.health unusual",
      "ops.services threshold",
      "sales.leads threshold",
      // A limit on rows says that it can no longer be checked.
      ...(release === "0.1.0" ? [] : ["sales.leads threshold"]),
      "sales.signups threshold",
    ]);
    const { metrics } = await owner.series.trend.query({
      id: await idOf("ops.health"),
      metric: "latency_ms",
    });
    expect(metrics).toMatchObject([{ unit: "s", points: { 0: { value: 0.8 }, [DAYS]: { value: 61 } } }]);

    vi.setSystemTime(timeOf(DAYS + 2));
    await openDueItems(ctx);
    expect(await news()).toEqual(
      Object.keys(SERIES)
        .map((type) => `${type} late`)
        .sort(),
    );
  });
});
