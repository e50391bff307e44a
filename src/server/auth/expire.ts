import { HOUR } from "@/core/time";
import type { Context } from "@/server/services/context";
import { endConnections } from "./oauth/connections/revoke";

/** Deletes the sessions, links, codes, tokens, connections and counts that have run out. None of them works any longer. */
export async function deleteExpiredCredentials(ctx: Context): Promise<void> {
  const { db, clock } = ctx;
  const past = { lte: clock.now() };
  await db.write(async (tx) => {
    await tx.link.deleteMany({ where: { expires_at: past } });
    await tx.publicLink.deleteMany({ where: { expires_at: past } });
    await tx.attempt.deleteMany({ where: { expires_at: past } });
  });

  // better-auth dates these itself, by the system's clock.
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await db.write(async (tx) => {
    await tx.session.deleteMany(expired);
    await tx.verification.deleteMany(expired);
    await tx.oauthAccessToken.deleteMany(expired);
    await tx.oauthRefreshToken.deleteMany(expired);
    // A new connection has no tokens until its app comes for them.
    const lapsed = {
      created_at: { lt: new Date(+clock.now() - HOUR) },
      access_tokens: { none: {} },
      refresh_tokens: { none: {} },
    };
    await endConnections(ctx, tx, lapsed, "It has no token that still works.");
  });
}
