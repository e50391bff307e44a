import { expect } from "vitest";
import type { Upgraded } from "./thaw";

/** A later version may word and preview a report better, and asking again is a use of a key. */
const MAY_DIFFER = ["message", "preview", "sparks", "last_used_at"];
/** These are in order of time alone, and the clock stood still while they were made. */
const UNORDERED = ["keys", "connections", "webhooks"];

/** Leaves out what may differ, and the agent that went on filing after the answers were recorded. */
function lasting(key: string, value: unknown) {
  if (MAY_DIFFER.includes(key)) return undefined;
  if (UNORDERED.includes(key) && Array.isArray(value)) value.sort((a, b) => a.id.localeCompare(b.id));
  return Array.isArray(value)
    ? value.filter((each) => (each?.agent_name ?? each?.name) !== "crawler")
    : value;
}

/** What has changed on purpose since 0.1.0, as the changelog says. */
function sinceFirstRelease(key: string, value) {
  // A metric may have a better label or a unit, and more things are metrics. Every line keeps its points.
  if (key === "rules") return value.map(({ metric, unit, ...rule }) => rule);
  if (key === "metrics" && Array.isArray(value) && value[0]?.label && "unit" in value[0])
    return expect.arrayContaining(value.map(({ label, unit, ...line }) => expect.objectContaining(line)));
  if (key === "attention_kinds" && value.includes("flagged")) return ["question", ...value];
  if (value?.action === "report.delete") delete value.detail.title;
  return value;
}

const revised = (body: unknown, revise: typeof lasting) => JSON.parse(JSON.stringify(body), revise);

/** For a test that calls `expectSameAnswers`, which makes hundreds of requests. */
export const ASKS_MUCH = { timeout: 180_000 };

/** Asks all that the release was asked. An answer may have gained fields, and must have lost none. */
export async function expectSameAnswers({ release, notes, as }: Upgraded) {
  const isFirst = release === "0.1.0";
  for (const { caller, path, status, body } of notes.answers) {
    // Single sign-on starts again, and a table that was sent as lists is counted under its columns' names.
    if (isFirst && (caller === "provider's browser" || path.endsWith("?metric=Rows"))) continue;
    const answer = await as(caller).rest("GET", path);
    // A single report has an agent's own JSON, in which nothing may differ.
    const isPayload = /^\/reports\/[^/]+$/.test(path) && status === 200;
    if (isPayload) expect.soft(answer.body.payload, path).toEqual(body.payload);
    const expected = revised(body, lasting);
    expect
      .soft({ status: answer.status, body: revised(answer.body, lasting) }, `${path} for ${caller}`)
      .toMatchObject({
        status,
        body: isFirst && !isPayload ? revised(expected, sinceFirstRelease) : expected,
      });
  }
}
