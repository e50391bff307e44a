import { PASSWORD_LENGTH } from "@/core/people";
import type { Platform } from "@/server/platform/platform";
import { createBetterAuth, type AuthRoutes } from "@/server/auth/better-auth";

export interface SignIn extends AuthRoutes {
  sessionOf(cookie: string): Promise<{ id: string; userId: string; expiresAt: Date } | undefined>;
}

/** Passwords and browser sessions. People are only ever created by our own code. */
export function createSignIn(platform: Platform): SignIn {
  const auth = createBetterAuth(platform, {
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
  });
  return {
    handler: auth.handler,
    sessionOf: async (cookie) => (await auth.api.getSession({ headers: new Headers({ cookie }) }))?.session,
  };
}
