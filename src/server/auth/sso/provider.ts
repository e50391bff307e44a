import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { NAME_LENGTH, tidyEmail } from "@/core/people";
import type { Platform } from "@/server/platform/platform";
import type { OidcSettings } from "@/server/platform/settings";
import { operator } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import { createBetterAuth, type AuthRoutes } from "@/server/auth/better-auth";
import { insertUser } from "@/server/services/people/insert";

/** Microsoft Entra ID sends `xms_edov` in place of the standard claim. */
function isVerified(claims: Record<string, unknown>): boolean {
  return ["true", "1"].includes(String(claims.email_verified ?? claims.xms_edov));
}

/** Signs in, by a verified address, those who were invited and those whose domain the operator lists. */
export function createSingleSignOn(platform: Platform, oidc: OidcSettings): AuthRoutes {
  const { db } = platform;
  const ctx = { ...platform, actor: operator("single sign-on") };

  async function admitByDomain(email: string, name: string | undefined): Promise<void> {
    if (!oidc.domains.includes(email.slice(email.lastIndexOf("@") + 1))) return;
    await db.write(async (tx) => {
      // A member who came before the first admin would leave the team without one.
      if (!(await tx.user.findFirst()) || (await tx.user.findUnique({ where: { email } }))) return;
      await insertUser(ctx, tx, { email, name: name?.slice(0, NAME_LENGTH).toWellFormed(), role: "member" });
    });
  }

  async function recordFirstSignIn({ userId }: { userId: string }): Promise<void> {
    await db.write(async (tx) => {
      const { email } = await tx.user.findUniqueOrThrow({ where: { id: userId } });
      await tx.link.deleteMany({ where: { user_id: userId } });
      await audit(ctx, tx, "user.link_sso", email);
    });
  }

  const provider = genericOAuth({
    config: [
      {
        providerId: "oidc",
        discoveryUrl: `${oidc.issuer}/.well-known/openid-configuration`,
        clientId: oidc.clientId,
        clientSecret: oidc.clientSecret,
        authentication: "basic",
        scopes: ["openid", "email", "profile"],
        requireIdTokenVerification: true,
        disableSignUp: true,
        // After a move to another provider, the same subject may be someone else.
        accountSubject: ({ profile }) => `${oidc.issuer} ${profile.sub}`,
        async mapProfileToUser(profile) {
          const email = tidyEmail(profile.email ?? "");
          const emailVerified = isVerified(profile);
          if (emailVerified) await admitByDomain(email, profile.name);
          return { email, emailVerified };
        },
      },
    ],
  });

  return createBetterAuth(platform, {
    plugins: [provider],
    onAPIError: { errorURL: "/login" },
    account: {
      // A stranger who only starts to sign in stores nothing.
      storeStateStrategy: "cookie",
      updateAccountOnSignIn: false,
      // An admin's invitation vouches for our side of the address; the provider must still have verified its own.
      accountLinking: { requireLocalEmailVerified: false },
    },
    databaseHooks: {
      account: {
        create: {
          // We never call the provider on anyone's behalf, so its tokens are not kept.
          before: async (account) => ({
            data: { ...account, accessToken: null, refreshToken: null, idToken: null },
          }),
          after: recordFirstSignIn,
        },
      },
    },
  });
}
