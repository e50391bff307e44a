import type { CatchUp } from "@/core/catch-up/catch-up";
import { MINUTE } from "@/core/time";
import type { Clients } from "./clients";
import { stoppedClock } from "./clock";
import { file } from "./series";
import { team } from "./server";

/** A team on a stopped clock, whose owner reads what the scout files. */
export async function catchingUp() {
  const clock = stoppedClock();
  const server = await team({ clock });
  const { owner, scout } = server;
  const unread = (reader: Clients = owner) => reader.api.catchUp.get.query({});
  return {
    ...server,
    clock,
    unread,
    /** Files a minute after whatever came before. */
    later(...report: Parameters<typeof file> extends [unknown, ...infer Rest] ? Rest : never) {
      clock.advance(MINUTE);
      return file(scout, ...report);
    },
    async readAll() {
      await owner.api.catchUp.markRead.mutate({ as_of: (await unread()).as_of });
    },
  };
}

export const summaries = ({ series }: CatchUp) => series.map(({ summary }) => summary);
export const down = { status: "error", title: "Checkout is down" } as const;
