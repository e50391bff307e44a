import { betterAuth, type Auth, type BetterAuthOptions } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { APIError } from "better-auth/api";
import { DAY, SECOND } from "@/core/time";
import { operator } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import type { Platform } from "@/server/platform/platform";

export interface AuthRoutes {
  /** Serves better-auth's routes under `/api/auth`. */
  handler(request: Request): Promise<Response>;
}

/** better-auth with our settings. Sign-in and connectors each have their own instance, on the same sessions. */
export function createBetterAuth(platform: Platform, options: BetterAuthOptions): Auth {
  const { db, settings, secret, log } = platform;

  async function refuseDeactivated({ userId }: { userId: string }): Promise<void> {
    if (await db.user.findUnique({ where: { id: userId, deactivated_at: null } })) return;
    throw new APIError("FORBIDDEN", {
      code: "deactivated",
      message: "This account was deactivated. Ask an admin to reactivate it.",
    });
  }

  async function recordSignOut({ userId }: { userId: string }): Promise<void> {
    const user = await db.user.findUnique({ where: { id: userId } });
    if (!user) return;
    await db.write((tx) =>
      audit({ ...platform, actor: operator(user.email) }, tx, "user.sign_out", user.email),
    );
  }

  return betterAuth<BetterAuthOptions>({
    baseURL: settings.publicUrl,
    secret,
    // On either engine: this is what makes it keep lists as text, as the one schema has them.
    database: prismaAdapter(db.prisma, { provider: "sqlite" }),
    session: { expiresIn: (30 * DAY) / SECOND, disableSessionRefresh: true },
    // Its own limits and addresses believe X-Forwarded-For, whoever sent it.
    rateLimit: { enabled: false },
    advanced: { cookiePrefix: "debrief", disableOriginCheck: false, ipAddress: { disableIpTracking: true } },
    telemetry: { enabled: false },
    logger: { level: "error", log: (_level, message) => log.warn(message) },
    ...options,
    // Left to itself it prints a failed query, arguments and all.
    onAPIError: { throw: true, ...options.onAPIError },
    databaseHooks: { session: { create: { before: refuseDeactivated }, delete: { after: recordSignOut } } },
  });
}
