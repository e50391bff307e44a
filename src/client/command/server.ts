import { randomUUID } from "node:crypto";
import { retryingFetch, type RetryOptions } from "@/client/retry";
import type { Connection } from "@/core/connect/snippets";
import type { Receipt } from "@/core/report/schemas";
import { CommandError, Refused } from "./errors";

export type Server = Connection & RetryOptions & { signal?: AbortSignal };

export interface Heading {
  report_type: string;
  title: string;
  subject?: string;
  status?: string;
  period_start?: string;
  period_end?: string;
  idempotency_key?: string;
}

/** The key is never an argument, which other users of the machine could read. */
export function connectionFromEnv(): Connection {
  const url = process.env.DEBRIEF_URL?.trim() ?? "";
  const key = process.env.DEBRIEF_KEY?.trim() ?? "";
  if (!URL.canParse(url) || !/^https?:/i.test(url))
    throw new CommandError("Set DEBRIEF_URL to Debrief's address, such as https://debrief.example.com.");
  if (!/^[!-~]+$/.test(key))
    throw new CommandError("Set DEBRIEF_KEY to an agent's key, which starts with dbf_.");
  return { url: new URL(url).origin, key };
}

export async function request<Answer>(server: Server, path: string, body?: string): Promise<Answer> {
  const headers = {
    authorization: `Bearer ${server.key}`,
    ...(body && { "content-type": "application/json", "idempotency-key": randomUUID() }),
  };
  const sent = { method: body ? "POST" : "GET", headers, body, signal: server.signal };
  const response = await retryingFetch(server)(`${server.url}/api${path}`, sent).catch((error: Error) => {
    throw new CommandError(error.message);
  });
  const answer = (await response.json()) as Answer & { message?: string };
  if (response.ok) return answer;
  throw new Refused(response.status, answer.message ?? `The server answered ${response.status}.`);
}

/** A traced script prints its environment, and a report has more readers than any key should. */
export const withoutKeys = (text: string): string => text.replace(/dbf_[\da-f]{48}/g, "[DEBRIEF_KEY]");

/**
 * `payloadJson` goes out as written, because parsing it here would round long integers.
 * No model reads this receipt, so the agent's replies are left waiting.
 */
export function fileReport(server: Server, heading: Heading, payloadJson: string): Promise<Receipt> {
  const fields = JSON.stringify({ ...heading, with_replies: false });
  return request(server, "/reports", withoutKeys(`${fields.slice(0, -1)},"payload":${payloadJson}}`));
}
