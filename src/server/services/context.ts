import type { Json } from "@/core/json/value";
import type { Actor } from "@/server/access/actor";
import type { Runtime } from "./runtime";
import type { Hold } from "./workload/admission";

/** What every service takes. In a file of its own, so that the client's types can leave it out. */
export interface Context extends Runtime {
  actor: Actor;
  /** The request's `Idempotency-Key` header. */
  idempotencyKey?: string;
  /** Set for requests from outside, which take turns with large bodies and payloads. */
  hold?: Hold;
  /** Set by doors that can put stored JSON text into their answer as it is. */
  standIn?(text: string): Json;
}
