import { describeDuration } from "@/core/series/describe-schedule";
import { SECOND } from "@/core/time";

export const UNREACHABLE = "The server cannot be reached. Check your connection, and try again.";

/** `fetch` for our own API, which fails in people's words where the API itself did not answer. */
export async function fetchApi(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new Error(UNREACHABLE);
  });
  // A proxy answers with a page of its own while the server is down.
  if (!response.ok && !response.headers.get("content-type")?.includes("json"))
    throw new Error(`The server is not answering (error ${response.status}). Try again shortly.`);
  return response;
}

/** What forms call the fields whose names are not plain words. */
const FIELD_WORDS = new Map(
  Object.entries({
    above: "limit",
    against: "report to compare with",
    agent_names: "list of agents",
    below: "limit",
    cron: "pattern",
    days: "number of days",
    every_seconds: "interval",
    grace_seconds: "grace",
    report_types: "list of report types",
    row_key: "choice of column",
    since: "start",
    timezone: "time zone",
    until: "end",
    url: "URL",
    webhook_id: "destination",
  }),
);

/** A sentence's first word, with the rest of its path if it has one, as in `numbers.0.label`. */
const OPENING_FIELD = /(?<=^|\. )([a-z_]+)(?:\.\d+|\.([a-z_]+))*(?=:? )/g;
const LIMIT_IN_SECONDS = /(?<=_seconds must be at (?:least|most) )\d+/g;

/** A refusal opens with the field at fault, as a program names it. This names it as a person would. */
export function inPeoplesWords(message: string, sent: unknown): string {
  return message
    .replace(LIMIT_IN_SECONDS, (seconds) => describeDuration(Number(seconds) * SECOND))
    .replace(OPENING_FIELD, (path, field: string, innermost: string = field) =>
      Object.hasOwn(sent ?? {}, field)
        ? `The ${FIELD_WORDS.get(innermost) ?? innermost.replaceAll("_", " ")}`
        : path,
    );
}
