import type { Clients } from "#test/clients";
import type { Team } from "#test/server";

/**
 * Every kind of caller, by how they stand to the agent under test. `owner` owns it, and it is shared with `colleague`.
 * The three other agents are the owner's plain one, the owner's with read_fleet, and an admin's with read_fleet.
 * The two visitors hold links that the owner made: to the agent's report, and to their wall.
 * `adminsApp` is an OAuth app that the admin connected to read as themselves.
 */
export const CALLERS = [
  ...["anonymous", "revokedKey"],
  ...["admin", "adminKey", "adminReadOnly", "owner", "ownerKey", "ownerReadOnly", "colleague", "stranger"],
  ...["itself", "otherAgent", "fleetAgent", "adminsFleetAgent"],
  ...["reportVisitor", "wallVisitor", "adminsApp"],
] as const;
export type CallerName = (typeof CALLERS)[number];

type Outcome = "ok" | 401 | 403 | 404;
export type Rule = Record<CallerName, Outcome>;

export function rule(rest: Outcome, ...exceptions: [Outcome, CallerName[]][]): Rule {
  const named = exceptions.flatMap(([outcome, callers]) => callers.map((caller) => [caller, outcome]));
  const outcomes: Rule = {
    ...Object.fromEntries(CALLERS.map((caller) => [caller, rest])),
    anonymous: 401,
    revokedKey: 401,
    reportVisitor: 403,
    wallVisitor: 403,
    ...Object.fromEntries(named),
  };
  // An app may do only what both its person's read-only key and a reading agent may.
  const mayRead = outcomes.adminReadOnly === "ok" && outcomes.fleetAgent === "ok";
  return { ...outcomes, adminsApp: mayRead ? "ok" : 403 };
}

/** The address of whoever is calling. Those who are no person get the owner's. */
export const emailOf = (caller: CallerName): string =>
  `${/^(admin|colleague|stranger)(?!s)/.exec(caller)?.[1] ?? "owner"}@example.com`;

export const CANNOT_SEE: CallerName[] = ["stranger", "otherAgent", "adminsFleetAgent"];
export const VISITORS: CallerName[] = ["reportVisitor", "wallVisitor"];
const AGENTS: CallerName[] = ["itself", "otherAgent", "fleetAgent", "adminsFleetAgent"];

export const anyone = rule("ok", ["ok", ["anonymous", "revokedKey", ...VISITORS]]);
export const anySignedIn = rule("ok");
export const anyAgent = rule(403, ["ok", AGENTS]);
export const anyPerson = rule("ok", [403, AGENTS]);
export const anyPersonWhoMayChange = rule("ok", [403, [...AGENTS, "adminReadOnly", "ownerReadOnly"]]);
export const theAgentItself = rule(403, ["ok", ["itself"]]);
export const itsReaders = rule("ok", [404, CANNOT_SEE]);
export const itsReadersAndVisitor: Rule = { ...itsReaders, reportVisitor: "ok" };
export const itsManagers = rule(403, ["ok", ["admin", "adminKey", "owner", "ownerKey"]], [404, CANNOT_SEE]);
export const admins = rule(403, ["ok", ["admin", "adminKey", "adminReadOnly"]]);
export const adminsWhoMayChange = rule(403, ["ok", ["admin", "adminKey"]]);

/** An agent with one report. It is made afresh after each change that succeeds. */
export interface Scene extends Team {
  name: string;
  itself: Team["scout"];
  reportId: string;
  seriesId: string;
  /** A public link to the report, and whoever holds it. */
  linkId: string;
  reportVisitor: Clients;
}

export interface Operation {
  allows: Rule;
  input?: (scene: Scene, caller: CallerName) => object | Promise<object>;
  /** Whether its answer names the agent, for those who may see it. For all others, no answer ever may. */
  lists?: boolean;
  /** The MCP tool that does the same, with its arguments. */
  tool?: [name: string, input: (scene: Scene) => object | Promise<object>];
}

/** By procedure name. */
export type Operations = Record<string, Operation>;
