import type { LinkSubject } from "@/core/public-links";

export const ROLES = ["admin", "member"] as const;
export type Role = (typeof ROLES)[number];

export interface Person {
  kind: "person";
  userId: string;
  email: string;
  role: Role;
  /** The personal key or app's token in use; null in a browser. */
  key: { prefix: string; readOnly: boolean } | null;
  /** Only in a browser. */
  sessionId?: string;
  /** Only for an app that was connected to read as them. */
  connectionId?: string;
  expiresAt?: Date;
}

export interface AgentActor {
  kind: "agent";
  name: string;
  uid: string;
  ownerId: string;
  readFleet: boolean;
  /** Its key or token may be known to an intruder, or to someone who no longer manages the agent. */
  filesOnly?: boolean;
  /** The id of its key, until that key has filed a report. */
  newKeyId?: string;
  /** Only with an OAuth token. */
  expiresAt?: Date;
}

/** Whoever holds a public link. */
export interface Visitor {
  kind: "visitor";
  linkId: string;
  shows: LinkSubject;
  /** Null for a wall. */
  reportId: string | null;
  /** The person who made the link, as they stand now. */
  maker: Person;
  expiresAt?: Date;
}

/** Who is calling. It comes from the request's credential, never from an argument. */
export type Actor =
  | Person
  | AgentActor
  | Visitor
  /** Whoever can reach the store itself: the commands and the server's own jobs. */
  | { kind: "operator"; label: string }
  | { kind: "anonymous" };

export const ANONYMOUS: Actor = { kind: "anonymous" };

export const operator = (label: string): Actor => ({ kind: "operator", label });

export function personOf(
  user: { id: string; email: string; role: string },
  key: Person["key"] = null,
): Person {
  return {
    kind: "person",
    userId: user.id,
    email: user.email,
    role: user.role === "admin" ? "admin" : "member",
    key,
  };
}

export function agentOf(agent: {
  name: string;
  uid: string;
  owner_id: string;
  read_fleet: boolean;
}): AgentActor {
  return {
    kind: "agent",
    name: agent.name,
    uid: agent.uid,
    ownerId: agent.owner_id,
    readFleet: agent.read_fleet,
  };
}

/** Whether the session, token or link behind this actor has run out. */
export function hasExpired(actor: Actor, clock: { now(): Date }): boolean {
  return "expiresAt" in actor && actor.expiresAt !== undefined && actor.expiresAt <= clock.now();
}

/** How the audit log names an actor. */
export function describeActor(actor: Actor): string {
  switch (actor.kind) {
    case "person":
      return actor.key ? `${actor.email} (key ${actor.key.prefix}…)` : actor.email;
    case "agent":
      return `agent ${actor.name}`;
    case "visitor":
      return `visitor of link ${actor.linkId}`;
    case "operator":
      return actor.label;
    case "anonymous":
      return "anonymous";
  }
}
