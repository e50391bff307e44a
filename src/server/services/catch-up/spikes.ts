import { findSpike, type Spike } from "@/core/catch-up/spike";
import { mergeSummaries, type Summary } from "@/core/trends/summary";
import type { Context } from "@/server/services/context";
import { readNumbers } from "@/server/services/numbers/read";
import type { Candidate } from "./survey";

/** With no more reports than this, a spike may have come before there was history enough to call it unusual. */
const YOUNG_SERIES = 20;
/** A span of more reports is read from stored summaries. */
const MOST_READ_SINGLY = 100;

export interface HiddenSpike extends Spike {
  /** It went far, in a series too young for an attention item to have told of it. */
  isNews: boolean;
}

/** The spikes between the compared reports, by series. Only young series are searched, and those that seem unchanged. */
export async function findHiddenSpikes(
  ctx: Context,
  page: Candidate[],
  seemsUnchanged: (candidate: Candidate) => boolean,
): Promise<Map<string, HiddenSpike>> {
  const withReportsBetween = page.filter(({ report_count, isNew }) => report_count > (isNew ? 2 : 1));
  const young = await ctx.db.series.findMany({
    where: { id: { in: withReportsBetween.map(({ id }) => id) }, report_count: { lte: YOUNG_SERIES } },
    select: { id: true },
  });

  const spikes = new Map<string, HiddenSpike>();
  for (const candidate of withReportsBetween) {
    const isYoung = young.some(({ id }) => id === candidate.id);
    const numbers = isYoung || seemsUnchanged(candidate) ? await numbersOf(ctx, candidate) : undefined;
    const spike = numbers && findSpike(numbers);
    if (spike) spikes.set(candidate.id, { ...spike, isNews: isYoung && spike.isFar });
  }
  return spikes;
}

/** The numbers of the two compared reports, and of all between them. */
async function numbersOf(
  ctx: Context,
  { id, before, after, report_count }: Candidate,
): Promise<Summary | undefined> {
  if (before === null) return undefined;
  const accepts = ({ newest, fields }: Summary): boolean =>
    newest.seq < before ||
    (newest.seq <= after && fields.every(({ stats }) => stats.every(({ first }) => first.seq >= before)));
  const reading = report_count > MOST_READ_SINGLY ? { accepts } : { rowsARead: report_count + 1 };

  let all: Summary | undefined;
  for await (const summary of readNumbers(ctx, { series_id: id, ...reading })) {
    const { seq } = summary.newest;
    if (seq >= before && seq <= after) all = all ? mergeSummaries(all, summary) : summary;
    if (seq <= before) break;
  }
  return all;
}
