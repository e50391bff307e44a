import { Refusal } from "@/core/refusal";
import { MINUTE, SECOND } from "@/core/time";
import type { Visitor } from "@/server/access/actor";
import type { Platform } from "@/server/platform/platform";

/** Calls a minute. The second bounds what all links together can cost, however many there are. */
export const VISITOR_CALLS = { perLink: 600, inAll: 3000 };
/** What an instance takes at once, so that few calls write. */
const AHEAD = 20;

/** Counts one call, or one socket's handshake. No one but visitors is counted against these limits. */
export async function chargeVisitor({ limiter }: Platform, { linkId }: Visitor): Promise<void> {
  const exceeded = await limiter.take([
    { key: "visitors", points: VISITOR_CALLS.inAll, duration: MINUTE, ahead: AHEAD },
    { key: `visitors ${linkId}`, points: VISITOR_CALLS.perLink, duration: MINUTE, ahead: AHEAD },
  ]);
  if (!exceeded) return;
  const seconds = Math.ceil(exceeded.wait / SECOND);
  throw new Refusal("TOO_MANY_REQUESTS", `This link is busy. Try again in ${seconds} seconds.`, seconds);
}
