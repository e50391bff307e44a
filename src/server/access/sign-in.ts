import { betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { PASSWORD_LENGTH } from "@/core/people";
import { DAY, SECOND } from "@/core/time";
import type { Platform } from "@/server/platform/platform";
import { operator } from "./actor";
import { audit } from "./audit";
import { isOwnOrigin } from "./origin";

export interface SignIn {
  /** Serves better-auth's routes under `/api/auth`. */
  handler(request: Request): Promise<Response>;
  sessionOf(cookie: string): Promise<{ userId: string; expiresAt: Date } | undefined>;
}

/** Passwords and browser sessions. People are only ever created by our own services. */
export function createSignIn(platform: Platform): SignIn {
  const { db, settings, secret, log } = platform;
  const auth = betterAuth({
    baseURL: settings.publicUrl,
    secret,
    database: prismaAdapter(db.prisma, { provider: "sqlite" }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    session: { expiresIn: (30 * DAY) / SECOND, disableSessionRefresh: true },
    trustedOrigins(request) {
      const origin = request?.headers.get("origin");
      return origin && isOwnOrigin(origin, request?.headers.get("host"), settings.publicUrl) ? [origin] : [];
    },
    advanced: { cookiePrefix: "debrief" },
    telemetry: { enabled: false },
    logger: { level: "error", log: (_level, message) => log.warn(message) },
    databaseHooks: {
      session: {
        delete: {
          async after({ userId }) {
            const user = await db.user.findUnique({ where: { id: userId } });
            if (!user) return;
            await db.write((tx) =>
              audit({ ...platform, actor: operator(user.email) }, tx, "user.sign_out", user.email),
            );
          },
        },
      },
    },
  });

  return {
    handler: auth.handler,
    sessionOf: async (cookie) => (await auth.api.getSession({ headers: new Headers({ cookie }) }))?.session,
  };
}
