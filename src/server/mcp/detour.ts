import type { IncomingMessage, ServerResponse } from "node:http";
import type { Runtime } from "@/server/services/runtime";
import { serveMcp } from "./serve";

// `/mcp` is a Next route, and Next hands a route web streams in place of the connection. Those are slow to read, and hide
// the connection from admission. So a request takes a ticket on its way into Next, and the route trades that for it.

const TICKET = "x-debrief-ticket";

const inNext = new Map<string, ServerResponse>();
let issued = 0;

export function issueTicket(request: IncomingMessage, response: ServerResponse): void {
  const ticket = String(issued++);
  request.headers[TICKET] = ticket;
  inNext.set(ticket, response);
  response.once("close", () => inNext.delete(ticket));
}

export async function redeemTicket(runtime: Runtime, { headers }: Request): Promise<Response> {
  const response = inNext.get(headers.get(TICKET) ?? "");
  // Its sender has hung up.
  if (!response) return new Response(null, { status: 400 });

  const reply = await serveMcp(runtime, response.req, response);
  // Next would otherwise compress even a receipt.
  response.setHeader("cache-control", "no-store, no-transform");
  for (const [name, value] of Object.entries(reply.headers)) response.setHeader(name, value);
  return new Response(String(reply.body) || null, { status: reply.status });
}
