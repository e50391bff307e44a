import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { ANONYMOUS, type Person } from "@/server/access/actor";
import { databaseFor } from "@/server/access/current-caller";
import { assertSignedIn } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import type { Runtime } from "@/server/services/runtime";
import type { OpenRequest } from "@/server/services/workload/admission";

export function openRequestOf(response: ServerResponse): OpenRequest {
  return {
    hasEnded: () => response.closed,
    onEnd: (listener) => void response.once("close", listener),
    abort: () => void response.destroy(),
  };
}

/** Transports call this before they read a body, so that a caller with no valid credential costs nothing. */
export async function contextOf(
  runtime: Runtime,
  headers: IncomingHttpHeaders,
  { isOpen, request }: { isOpen?: boolean; request?: OpenRequest } = {},
): Promise<Context> {
  if (isOpen) return { ...runtime, actor: ANONYMOUS };
  const actor = await runtime.auth.authenticate(headers);
  assertSignedIn(actor);
  // Node 20 takes twenty times as long over `{ ...runtime, actor }`, and over later reads of it.
  const ctx: Context = Object.assign({}, runtime, {
    actor,
    db: actor.kind === "person" ? databaseFor(runtime.db, () => ctx.actor as Person) : runtime.db,
    request,
    authenticateAgain: () => runtime.auth.authenticate(headers),
    idempotencyKey: headers["idempotency-key"]?.toString(),
    ...(request && runtime.admission.reservationsFor(actor, request)),
  });
  return ctx;
}
