import type { Actor } from "@/server/access/actor";
import type { Runtime } from "./runtime";

/** What every service takes. In a file of its own, so that the client's types can leave it out. */
export interface Context extends Runtime {
  actor: Actor;
  /** The request's `Idempotency-Key` header. */
  idempotencyKey?: string;
}
