import type { IncomingHttpHeaders } from "node:http";
import { LRUCache } from "lru-cache";
import { LINK_TOKEN_PREFIX } from "@/core/public-links";
import { MINUTE } from "@/core/time";
import type { Access } from "@/server/access/access";
import { ANONYMOUS, hasExpired, personOf, type Actor } from "@/server/access/actor";
import { cachePromise } from "@/server/platform/cache-promise";
import type { Platform } from "@/server/platform/platform";
import type { OidcSettings } from "@/server/platform/settings";
import { actorOfKey } from "./keys/verify";
import type { AuthorizationServer } from "./oauth/server";
import { actorOfToken, TOKEN_PREFIX } from "./oauth/tokens";
import { assertOwnOrigin } from "./origin";
import type { SignIn } from "./passwords/sign-in";
import { actorOfLink } from "./public-links/verify";
import type { IdentityProvider } from "./sso/provider";

export interface Auth {
  /** Anonymous if the request has no credential. A key that does not work is refused. */
  authenticate(headers: IncomingHttpHeaders): Promise<Actor>;
  signIn(): Promise<SignIn>;
  identityProvider(oidc: OidcSettings): Promise<IdentityProvider>;
  authorizationServer(): Promise<AuthorizationServer>;
}

function onFirstUse<Args extends unknown[], Value>(
  make: (...args: Args) => Promise<Value>,
): (...args: Args) => Promise<Value> {
  let made: Promise<Value> | undefined;
  return (...args) => (made ??= make(...args));
}

/** Tells who is calling, from a cache that is cleared whenever access changes. */
export function createAuth(platform: Platform, access: Access): Auth {
  const { clock, db, events, settings } = platform;
  const actors = new LRUCache<string, Promise<Actor>>({ max: 10_000, ttl: MINUTE });
  events.on("accessChanged", () => actors.clear());

  // The commands, and a server that only agents call, never need these.
  const signIn = onFirstUse(async () => (await import("./passwords/sign-in")).createSignIn(platform));
  const identityProvider = onFirstUse(async (oidc: OidcSettings) =>
    (await import("./sso/provider")).createIdentityProvider(oidc, settings.publicUrl),
  );
  const authorizationServer = onFirstUse(async () =>
    (await import("./oauth/server")).createAuthorizationServer(platform),
  );

  async function actorOfCookie(cookie: string): Promise<Actor> {
    const session = await (await signIn()).sessionOf(cookie);
    const user =
      session && (await db.user.findUnique({ where: { id: session.userId, deactivated_at: null } }));
    return user ? { ...personOf(user), sessionId: session.id, expiresAt: session.expiresAt } : ANONYMOUS;
  }

  async function actorOfBearer(authorization: string): Promise<Actor> {
    const secret = authorization.replace(/^(bearer\s+)*/i, "").trim();
    if (secret.startsWith(LINK_TOKEN_PREFIX)) return actorOfLink(platform, secret);
    const verify = secret.startsWith(TOKEN_PREFIX.access) ? actorOfToken : actorOfKey;
    const actor = await verify(platform, secret);
    // A command may have made this key's agent a moment ago.
    await access.refresh();
    return actor;
  }

  async function cachedActor(credential: string, load: () => Promise<Actor>): Promise<Actor> {
    const actor = await cachePromise(actors, credential, load);
    if (!hasExpired(actor, clock)) return actor;
    actors.delete(credential);
    return cachePromise(actors, credential, load);
  }

  async function authenticate(headers: IncomingHttpHeaders): Promise<Actor> {
    const { authorization, cookie } = headers;
    // A Basic header belongs to a proxy's own sign-in.
    if (authorization && !/^basic /i.test(authorization))
      return cachedActor(`key ${authorization}`, () => actorOfBearer(authorization));
    if (!cookie) return ANONYMOUS;
    assertOwnOrigin(headers, settings.publicUrl);
    return cachedActor(`cookie ${cookie}`, () => actorOfCookie(cookie));
  }

  return { authenticate, signIn, identityProvider, authorizationServer };
}
