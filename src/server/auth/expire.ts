import type { Context } from "@/server/services/context";

/** Deletes the sessions, links, codes, tokens and counts that have run out. None of them works any longer. */
export async function deleteExpiredCredentials({ db, clock }: Context): Promise<void> {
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
  });
}
