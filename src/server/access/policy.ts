import type { LinkSubject } from "@/core/public-links";
import { Refusal } from "@/core/refusal";
import type { Prisma, User } from "@/server/platform/generated/sqlite/client";
import { personOf, type Actor, type Person } from "./actor";

export function isAdmin(actor: Actor): boolean {
  return actor.kind === "operator" || (actor.kind === "person" && actor.role === "admin");
}

/** The one visibility policy: the agents whose reports this actor may read. */
export function visibleAgents(actor: Actor): Prisma.AgentWhereInput {
  if (isAdmin(actor)) return {};
  if (actor.kind === "person") return visibleToMember(actor.userId);
  // Even an admin's agent reads only as a member would.
  if (actor.kind === "agent" && !actor.filesOnly)
    return actor.readFleet ? visibleToMember(actor.ownerId) : { name: actor.name };
  if (actor.kind === "visitor" && actor.shows === "wall") return shareableAgents(actor.maker);
  return { name: { in: [] } };
}

/** The agents whose work a person may show to outsiders: those that they manage, not all that they may read. */
function shareableAgents(person: Person): Prisma.AgentWhereInput {
  return isAdmin(person) ? {} : { owner_id: person.userId };
}

/** The id of the one report that this actor may read without seeing its agent. */
export function linkedReport(actor: Actor): string | undefined {
  return (actor.kind === "visitor" && actor.reportId) || undefined;
}

/** The public links that this actor may list and revoke: their own, and any to a report that they manage. */
export function visiblePublicLinks(actor: Actor): Prisma.PublicLinkWhereInput {
  if (isAdmin(actor)) return {};
  const person = asPerson(actor);
  return { OR: [{ user_id: person.userId }, { report: { agent: shareableAgents(person) } }] };
}

function visibleToMember(userId: string): Prisma.AgentWhereInput {
  return {
    OR: [{ owner_id: userId }, { shared_with_everyone: true }, { shares: { some: { user_id: userId } } }],
  };
}

/** The same for any two actors who may read the same agents by the same right. */
export const visibilityKey = (actor: Actor): string => JSON.stringify(visibleAgents(actor));

function mayChange(actor: Actor): boolean {
  return actor.kind === "operator" || (actor.kind === "person" && !actor.key?.readOnly);
}

export function manages(actor: Actor, agent: { owner_id: string }): boolean {
  return mayChange(actor) && (isAdmin(actor) || (actor.kind === "person" && actor.userId === agent.owner_id));
}

/** A reply becomes an instruction to a model, so reading an agent is not enough to send it one. */
export function agentsToReplyTo(actor: Actor): Prisma.AgentWhereInput {
  if (actor.kind !== "person" || !mayChange(actor)) return { name: { in: [] } };
  if (isAdmin(actor)) return {};
  return {
    OR: [
      { owner_id: actor.userId },
      { shared_with_everyone: true, everyone_can_reply: true },
      { shares: { some: { user_id: actor.userId, can_reply: true } } },
    ],
  };
}

/** Whether the person who made an agent's key or a link to its report, or connected an app to it, could still do so. */
export function stillManages(user: User, agent: { owner_id: string }): boolean {
  return !user.deactivated_at && manages(personOf(user), agent);
}

const forbidden = (message: string): Refusal => new Refusal("FORBIDDEN", message);

export function assertSignedIn(actor: Actor): void {
  if (actor.kind === "anonymous") {
    throw new Refusal(
      "UNAUTHORIZED",
      'No credential came with the request. Send "Authorization: Bearer dbf_…", or sign in.',
    );
  }
}

/** A visitor may call only what is declared for their kind of link. */
export function assertLinkShows(actor: Actor, needed: LinkSubject | undefined): void {
  if (actor.kind === "visitor" && actor.shows !== needed)
    throw forbidden(`This link shows one ${actor.shows}, and nothing else. For more, use a key or sign in.`);
}

/** `visibleAgents` already shows such a key nothing. This tells its holder why. */
export function assertMayRead(actor: Actor): void {
  if (actor.kind !== "agent" || !actor.filesOnly) return;
  throw forbidden(
    `This key only files reports, because whoever made it no longer manages "${actor.name}", or their account was taken over. To read too, ask the agent's owner for a new key or connection.`,
  );
}

/** An app that is connected as a person reads their reports, but not their account or an admin's pages. */
function assertNotApp(actor: Actor): void {
  if (actor.kind === "person" && actor.connectionId)
    throw forbidden("This app is connected only to read reports. For anything else, sign in to Debrief.");
}

export function assertMayChange(actor: Actor): void {
  assertNotApp(actor);
  if (mayChange(actor)) return;
  throw forbidden(
    actor.kind === "agent"
      ? "An agent's key only files and reads reports. Use a personal key, or sign in."
      : "This key is read-only. Use a personal key that is not, or sign in.",
  );
}

export function assertManages(actor: Actor, agent: { name: string; owner_id: string }): void {
  assertMayChange(actor);
  if (!manages(actor, agent))
    throw forbidden(`Only the owner of "${agent.name}" or an admin may do this. Ask one.`);
}

/** Lets an admin's read-only key pass. */
export function assertAdminMayRead(actor: Actor): void {
  assertNotApp(actor);
  if (!isAdmin(actor)) throw forbidden("Only an admin may do this. Ask one.");
}

export function assertAdminMayWrite(actor: Actor): void {
  assertAdminMayRead(actor);
  assertMayChange(actor);
}

export function asPerson(actor: Actor): Person {
  assertNotApp(actor);
  if (actor.kind !== "person") throw forbidden("Only a person may do this. Use a personal key, or sign in.");
  return actor;
}
