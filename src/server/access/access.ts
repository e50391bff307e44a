import type { IncomingHttpHeaders } from "node:http";
import { LRUCache } from "lru-cache";
import { Refusal } from "@/core/refusal";
import { MINUTE } from "@/core/time";
import type { Platform } from "@/server/platform/platform";
import { ANONYMOUS, hasExpired, personOf, type Actor } from "./actor";
import { changesAccess } from "./audit";
import type { AuthorizationServer } from "./authorization-server";
import { actorOfKey } from "./keys";
import { actorOfToken, TOKEN_PREFIX } from "./oauth-tokens";
import { assertOwnOrigin } from "./origin";
import { isAdmin, vantageOf, visibleAgents } from "./policy";
import type { AuthRoutes, SignIn } from "./sign-in";

/** The names of the agents that an actor may read; null for all of them. */
export type Reach = ReadonlySet<string> | null;

export const reaches = (reach: Reach, agentName: string): boolean => reach?.has(agentName) ?? true;

export interface Access {
  /** Anonymous if the request has no credential. A key that does not work is refused. */
  authenticate(headers: IncomingHttpHeaders): Promise<Actor>;
  reachOf(actor: Actor): Promise<Reach>;
  /** Looks for changes of access that another process made. */
  refresh(): Promise<void>;
  signIn(): Promise<SignIn>;
  singleSignOn(): Promise<AuthRoutes>;
  authorizationServer(): Promise<AuthorizationServer>;
}

function onFirstUse<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => (made ??= make());
}

/** Remembers the promise, not its result, so that a look-up begun before a change is forgotten with the rest. */
function remember<Value>(
  cache: LRUCache<string, Promise<Value>>,
  key: string,
  look: () => Promise<Value>,
): Promise<Value> {
  let answer = cache.get(key);
  if (!answer) {
    cache.set(key, (answer = look()));
    answer.catch(() => cache.delete(key));
  }
  return answer;
}

/** Answers who is calling and what they may read, from memory until access changes. */
export function createAccess(platform: Platform): Access {
  const { clock, db, events, settings } = platform;
  const actors = new LRUCache<string, Promise<Actor>>({ max: 10_000, ttl: MINUTE });
  const reachByVantage = new LRUCache<string, Promise<Reach>>({ max: 2000 });
  events.on("accessChanged", () => {
    actors.clear();
    reachByVantage.clear();
  });

  // The commands, and a server that only agents call, never need these.
  const signIn = onFirstUse(async () => (await import("./sign-in")).createSignIn(platform));
  const singleSignOn = onFirstUse(async () => {
    if (!settings.oidc) throw new Refusal("NOT_FOUND", "Single sign-on is not set up. Sign in at /login.");
    return (await import("./single-sign-on")).createSingleSignOn(platform, settings.oidc);
  });
  const authorizationServer = onFirstUse(async () =>
    (await import("./authorization-server")).createAuthorizationServer(platform),
  );

  let lastEntry = 0;
  async function refresh(): Promise<void> {
    const enough = 100;
    const entries = await db.auditEntry.findMany({
      where: { id: { gt: lastEntry } },
      select: { id: true, action: true },
      orderBy: { id: "desc" },
      take: enough,
    });
    lastEntry = Math.max(lastEntry, entries[0]?.id ?? 0);
    if (entries.length === enough || entries.some(({ action }) => changesAccess(action)))
      events.emit("accessChanged");
  }

  async function actorOfCookie(cookie: string): Promise<Actor> {
    const session = await (await signIn()).sessionOf(cookie);
    const user =
      session && (await db.user.findUnique({ where: { id: session.userId, deactivated_at: null } }));
    return user ? { ...personOf(user), sessionId: session.id, expiresAt: session.expiresAt } : ANONYMOUS;
  }

  async function rememberActor(credential: string, look: () => Promise<Actor>): Promise<Actor> {
    const actor = await remember(actors, credential, look);
    if (!hasExpired(actor, clock)) return actor;
    actors.delete(credential);
    return remember(actors, credential, look);
  }

  async function authenticate(headers: IncomingHttpHeaders): Promise<Actor> {
    const { authorization, cookie } = headers;
    // A proxy's own Basic sign-in is no business of ours.
    if (authorization && !/^basic /i.test(authorization)) {
      return rememberActor(`key ${authorization}`, async () => {
        const secret = authorization.replace(/^(bearer\s+)*/i, "").trim();
        const actor = await (secret.startsWith(TOKEN_PREFIX.access) ? actorOfToken : actorOfKey)(
          platform,
          secret,
        );
        // A command may have made this key's agent a moment ago.
        await refresh();
        return actor;
      });
    }
    if (!cookie) return ANONYMOUS;
    assertOwnOrigin(headers, settings.publicUrl);
    return rememberActor(`cookie ${cookie}`, () => actorOfCookie(cookie));
  }

  async function reachOf(actor: Actor): Promise<Reach> {
    if (isAdmin(actor)) return null;
    return remember(reachByVantage, vantageOf(actor), async () => {
      const agents = await db.agent.findMany({ where: visibleAgents(actor), select: { name: true } });
      return new Set(agents.map((agent) => agent.name));
    });
  }

  return { authenticate, reachOf, refresh, signIn, singleSignOn, authorizationServer };
}

export function assertSignedIn(actor: Actor): void {
  if (actor.kind === "anonymous") {
    throw new Refusal(
      "UNAUTHORIZED",
      'No credential came with the request. Send "Authorization: Bearer dbf_…", or sign in.',
    );
  }
}
