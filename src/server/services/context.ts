import type { Json } from "@/core/json/value";
import type { Actor } from "@/server/access/actor";
import type { Runtime } from "./runtime";
import type { ReserveMemory } from "./workload/admission";

/** What every service takes. In a file of its own, so that the client's types can leave it out. */
export interface Context extends Runtime {
  actor: Actor;
  /** The request's `Idempotency-Key` header. */
  idempotencyKey?: string;
  /** Set for requests from outside, which take turns with large bodies and payloads. */
  reserveMemory?: ReserveMemory;
  /** Set by transports that can put stored JSON text into their answer as it is. */
  rawJson?(text: string): Json;
}
