import type { IncomingHttpHeaders } from "node:http";
import { assertSignedIn } from "@/server/access/policy";
import { ANONYMOUS } from "@/server/access/actor";
import type { Context } from "@/server/services/context";
import type { Runtime } from "@/server/services/runtime";
import type { Exchange } from "@/server/services/workload/admission";

/** Clients call this before they read a body, so that a caller with no valid credential costs nothing. */
export async function contextOf(
  runtime: Runtime,
  headers: IncomingHttpHeaders,
  { isOpen, exchange }: { isOpen?: boolean; exchange?: Exchange } = {},
): Promise<Context> {
  if (isOpen) return { ...runtime, actor: ANONYMOUS };
  const actor = await runtime.auth.authenticate(headers);
  assertSignedIn(actor);
  return {
    ...runtime,
    actor,
    idempotencyKey: headers["idempotency-key"]?.toString(),
    reserveMemory: exchange && runtime.admission.reserverFor(actor, exchange),
  };
}
