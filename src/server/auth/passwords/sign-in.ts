import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { z } from "zod";
import { PASSWORD_LENGTH } from "@/core/people";
import { DAY, SECOND } from "@/core/time";
import { createBetterAuth, type AuthRoutes } from "@/server/auth/better-auth";
import type { Platform } from "@/server/platform/platform";

/** Of a sign-in without a password. It is short, so that removal at the provider soon takes effect here. */
const SHORT_SESSION = DAY;

export interface SignIn extends AuthRoutes {
  sessionOf(cookie: string): Promise<{ id: string; userId: string; expiresAt: Date } | undefined>;
  /** Signs in someone whose proof the caller has checked. Resolves to the `Set-Cookie` values. */
  startSession(userId: string): Promise<string[]>;
}

const startSession = createAuthEndpoint.serverOnly(
  { method: "POST", body: z.object({ userId: z.string() }) },
  async (call) => {
    const { internalAdapter } = call.context;
    const expiresAt = new Date(Date.now() + SHORT_SESSION);
    const session = await internalAdapter.createSession(call.body.userId, false, { expiresAt }, true);
    const user = await internalAdapter.findUserById(call.body.userId);
    if (user) await setSessionCookie(call, { session, user }, false, { maxAge: SHORT_SESSION / SECOND });
  },
);

/** Passwords and browser sessions. People are only ever created by our own code. */
export function createSignIn(platform: Platform): SignIn {
  const auth = createBetterAuth(platform, {
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    plugins: [{ id: "start-session", endpoints: { startSession } }],
  });
  const api = auth.api as typeof auth.api & { startSession: typeof startSession };

  return {
    handler: auth.handler,
    async sessionOf(cookie) {
      const session = (await api.getSession({ headers: new Headers({ cookie }) }))?.session;
      if (!session || !platform.settings.oidc?.only) return session;
      // It may have begun with a password, before they were turned off.
      const expiresAt = new Date(Math.min(+session.expiresAt, +session.createdAt + SHORT_SESSION));
      return expiresAt > new Date() ? { ...session, expiresAt } : undefined;
    },
    async startSession(userId) {
      return (await api.startSession({ body: { userId }, returnHeaders: true })).headers.getSetCookie();
    },
  };
}
