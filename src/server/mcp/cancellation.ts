import { isJsonObject } from "@/core/json/value";
import type { Actor } from "@/server/access/actor";
import type { McpRequest } from "./request";

const waiting = new Map<string, Set<McpRequest>>();

/**
 * A client that gives up on a call says so in a request of its own, and may leave the first one open. Without this,
 * a reply that came in the rest of the wait would count as given. Two clients of one agent may use the same id: the
 * other's wait then only ends early.
 */
export function followCancellation(actor: Actor, message: unknown, request: McpRequest): void {
  if (actor.kind !== "agent" || !isJsonObject(message) || !isJsonObject(message.params)) return;
  const { method, id, params } = message;
  const keyOf = (requestId: unknown): string => JSON.stringify([actor.uid, requestId]);

  if (method === "notifications/cancelled") {
    for (const call of waiting.get(keyOf(params.requestId)) ?? []) call.end();
  } else if (method === "tools/call" && params.name === "get_replies" && !request.hasEnded()) {
    const key = keyOf(id);
    const calls = (waiting.get(key) ?? new Set()).add(request);
    waiting.set(key, calls);
    request.onEnd(() => calls.delete(request) && calls.size === 0 && waiting.delete(key));
  }
}
