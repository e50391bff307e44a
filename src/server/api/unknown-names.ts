import { distance } from "fastest-levenshtein";
import { badRequest, quote } from "@/core/refusal";

// A filter that is silently dropped gives a wrong answer that looks right.

const squashed = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

/** `agent`, `agentName` and `agent_nme` all mean `agent_name`. */
function meantBy(name: string, known: string[]): string | undefined {
  if (name.length > 40) return undefined;
  const word = /^(?:q|query)$/.test(name) ? "search" : squashed(name);
  return known.find((each) => each.split("_").includes(word) || distance(word, squashed(each)) <= 1);
}

function refuse(name: string, known: string[]): never {
  const meant = meantBy(name, known);
  const advice = meant ? `Did you mean ${meant}?` : `It takes ${known.join(", ") || "none"}.`;
  throw badRequest(`This request has no parameter ${quote(name)}. ${advice}`);
}

/** For a query string. `_` is the usual way past a cache. */
export function refuseUnknown(sent: string[], known: string[]): void {
  const unknown = sent.find((name) => name !== "_" && !known.includes(name));
  if (unknown !== undefined) refuse(unknown, known);
}

/** For a tool's arguments, to which some clients add their own. */
export function refuseMisspelt(sent: string[], known: string[]): void {
  const missing = known.filter((name) => !sent.includes(name));
  const misspelt = sent.find((name) => !known.includes(name) && meantBy(name, missing));
  if (misspelt !== undefined) refuse(misspelt, missing);
}
