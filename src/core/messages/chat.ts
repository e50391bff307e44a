import type { ChatFormat } from "@/core/webhooks/format";
import { discordBody } from "./discord";
import { fit } from "./fit";
import type { Message } from "./message";
import { slackBody } from "./slack";
import { teamsBody } from "./teams";

/** A burst lists this many messages, and counts the rest. */
export const MESSAGES_A_BURST = 15;
const CHAT_CONTENT = 24_000;

const BODIES = { slack: slackBody, discord: discordBody, teams: teamsBody };

/** The body of one request for a burst of messages, within the service's limits. */
export function renderChat(format: ChatFormat, burst: Message[], publicUrl: string): string {
  const bodyOf = BODIES[format];
  const fits = (messages: Message[]): boolean => bodyOf(messages) !== null;
  return JSON.stringify(
    bodyOf(fit(burst, { publicUrl, most: MESSAGES_A_BURST, mostContent: CHAT_CONTENT, fits })),
  );
}
