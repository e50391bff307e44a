import type { Message } from "@/core/messages/message";
import { jsonSize } from "@/core/view/json-size";
import type { Work } from "@/server/services/workload/run";

/** Fitting messages to a service's limits writes them out about this many times. */
const ATTEMPTS = 8;

export const workOfFitting = (messages: Message[]): Work => ({
  pool: "reading",
  bytes: ATTEMPTS * jsonSize(messages, Infinity),
});
