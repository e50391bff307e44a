import { LINK_TOKEN_PREFIX } from "@/core/public-links";
import { Refusal } from "@/core/refusal";
import { hasExpired, personOf, type Visitor } from "@/server/access/actor";
import { stillManages } from "@/server/access/policy";
import type { Platform } from "@/server/platform/platform";
import { randomToken, sha256 } from "@/server/platform/random";

export function newLinkToken(): { token: string; hash: string } {
  const token = LINK_TOKEN_PREFIX + randomToken();
  return { token, hash: sha256(token) };
}

/** The same for every cause, because why a link ended is its maker's business. */
const linkEnded = (): Refusal =>
  new Refusal("UNAUTHORIZED", "This link has ended, or is incomplete. Ask whoever sent it for a new one.");

export async function actorOfLink({ db, clock, log }: Platform, token: string): Promise<Visitor> {
  const link = await db.publicLink.findUnique({
    where: { hash: sha256(token) },
    include: { user: true, report: { select: { agent: { select: { owner_id: true } } } } },
  });
  if (!link || link.user.deactivated_at) throw linkEnded();
  if (link.report && !stillManages(link.user, link.report.agent)) throw linkEnded();

  const visitor: Visitor = {
    kind: "visitor",
    linkId: link.id,
    shows: link.report_id === null ? "wall" : "report",
    reportId: link.report_id,
    maker: personOf(link.user),
    expiresAt: link.expires_at ?? undefined,
  };
  if (hasExpired(visitor, clock)) throw linkEnded();

  // Not awaited, as for a key.
  db.write((tx) =>
    tx.publicLink.updateMany({ where: { id: link.id }, data: { last_used_at: clock.now() } }),
  ).catch((err: unknown) => log.warn({ err }, "could not record a link's use"));
  return visitor;
}
