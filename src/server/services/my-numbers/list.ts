import { type MyNumber, showSchema } from "@/core/my-numbers/schemas";
import { asPerson, manages } from "@/server/access/policy";
import type { MyNumber as StoredNumber } from "@/server/platform/generated/sqlite/client";
import type { Context } from "@/server/services/context";
import { pace } from "@/server/services/workload/pace";
import { readFigure } from "./figure";
import { findSourceSeries, MOST_SERIES, type SourceSeries } from "./source";

interface Found {
  stored: StoredNumber;
  series: SourceSeries[];
  isOnWall: boolean;
}

/** The caller's numbers in their order. One that they may no longer read has no series. */
async function findNumbers(ctx: Context): Promise<Found[]> {
  const person = asPerson(ctx.actor);
  const all = await ctx.db.myNumber.findMany({
    where: { user_id: person.userId },
    orderBy: { position: "asc" },
  });
  const found: Found[] = [];
  for (const stored of all) {
    await pace();
    const series = await findSourceSeries(ctx, stored);
    // Part of a total would be a wrong total, so a wall shows it whole or not at all.
    const isOnWall = series.every(({ agent }) => manages({ ...person, key: null }, agent));
    found.push({ stored, series, isOnWall });
  }
  return found;
}

export async function findReadableNumbers(ctx: Context): Promise<Found[]> {
  return (await findNumbers(ctx)).filter(({ series }) => series.length > 0);
}

/** The ids of the caller's other numbers. */
export async function findHiddenNumbers(ctx: Context): Promise<string[]> {
  return (await findNumbers(ctx)).flatMap(({ stored, series }) => (series.length > 0 ? [] : stored.id));
}

const NO_FIGURE = { value: null, before: null, chart: [], filed_at: null };

interface FigureRequest {
  timezone: string;
  sums: boolean;
}

export async function listMyNumbers(ctx: Context, request: FigureRequest): Promise<{ numbers: MyNumber[] }> {
  return { numbers: await describeNumbers(ctx, await findReadableNumbers(ctx), request) };
}

export async function describeNumbers(
  ctx: Context,
  found: Found[],
  { timezone, sums }: FigureRequest,
): Promise<MyNumber[]> {
  const numbers: MyNumber[] = [];
  for (const { stored, series, isOnWall } of found) {
    await pace();
    const { id, name, series_id, block, row } = stored;
    const own = series_id ? series[0] : undefined;
    const caveat = series.length > MOST_SERIES ? ("too_many" as const) : null;
    const isRead = !caveat && (sums || stored.show === "latest");
    const figure = isRead
      ? await readFigure(ctx, stored, series, timezone)
      : { ...NO_FIGURE, unit: stored.unit, caveat };
    numbers.push({
      ...{ id, name, series_id, block, row, ...figure },
      show: showSchema.parse(stored.show),
      agent_name: own?.agent_name ?? stored.agent_name,
      report_type: own?.report_type ?? stored.report_type ?? "",
      subject: own?.subject || null,
      metric: stored.path,
      is_on_wall: isOnWall,
    });
  }
  return numbers;
}
