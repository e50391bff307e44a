import type { Json } from "@/core/json/value";
import type { Actor } from "@/server/access/actor";
import type { Runtime } from "./runtime";
import type { OpenRequest, Reservations } from "./workload/admission";

/**
 * What every service takes. Only a request from outside has reservations.
 * In a file of its own, so that the client's types can leave it out.
 */
export interface Context extends Runtime, Partial<Reservations> {
  actor: Actor;
  request?: OpenRequest;
  /** Who the request's credential stands for now, for a service that has kept it waiting. */
  authenticateAgain?(): Promise<Actor>;
  /** The request's `Idempotency-Key` header. */
  idempotencyKey?: string;
  /** Set by transports that can put stored JSON text into their answer as it is. */
  rawJson?(text: string): Json;
  /** Set by transports that gather several answers into one reply. It gives what stands in for an answer there. */
  writeAhead?(answer: unknown): unknown;
}
