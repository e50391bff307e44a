import { findingOf } from "@/core/attention/sentences";
import { openDueItems } from "@/server/services/attention/sweep";
import { stoppedClock } from "./clock";
import { file as fileAs } from "./series";
import { team } from "./server";

/** One series, on a server whose clock stands at 09:00 on 4 January 2027 until it is moved. */
export async function watched() {
  const clock = stoppedClock();
  const server = await team({ clock });
  const { ctx, owner, scout } = server;
  const id = async () => (await ctx.db.series.findFirstOrThrow()).id;
  async function items(filters = {}) {
    await openDueItems(ctx);
    return (await owner.api.attention.list.query(filters)).items;
  }
  return {
    ...server,
    clock,
    id,
    items,
    file: (payload, more = {}) => fileAs(scout, payload, more),
    findings: async () => (await items()).map(findingOf),
    limit: async (rule) => owner.rest("POST", `/series/${await id()}/rules`, rule),
    schedule: async (schedule) => owner.api.attention.setSchedule.mutate({ id: await id(), ...schedule }),
    card: async () => (await owner.api.series.list.query({})).series[0],
    dismiss: async () => owner.api.attention.dismiss.mutate({ id: (await items())[0].id }),
  };
}

export const on = (date: string) => ({ period_start: date, period_end: date });
export const warning = (title: string) => ({ status: "warning", title });
export const DAILY = { every_seconds: 86_400, grace_seconds: 3600 };
