import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { changeOutsideCode, withoutCode } from "@/core/text/code";
import { definitionsIn, labelsIn } from "@/core/text/definitions";
import { clip } from "@/core/values/text";
import type { WholeBlock } from "@/core/view/view";
import { findKey, meaningOf } from "./keys";
import type { Place } from "./place";

// `[1]` becomes a link by the ordinary means of markdown: the text gains a definition of it.

interface Source {
  address: string;
  title: string;
}
type Sources = Map<string, Source>;

const SOURCES_KEY = /(?:^|_)(?:sources|citations|references|refs|bibliography|footnotes|search_results)$/;
const ADDRESS = /https?:\/\/[^\s<>"\\]{1,2000}/;
/** "[1] …", "1. …" or "- [1] …" */
const OWN_NUMBER = /^(?:[-*] )?(?:\[(\d{1,3})\]|(\d{1,3})[.)] )/;
/** "【1】", unless it is a link's text already. */
const WIDE_CITATION = /(?<!\[)【(\d{1,3})】/g;
const MOST_SOURCES = 999;

/** Whether a list is one of sources that citations count from 1, and that so needs its numbers shown. */
export function needsNumbers(items: string[], { key }: Place): boolean {
  return (
    SOURCES_KEY.test(key.snake) &&
    items.every((item) => ADDRESS.test(item) && !/^[-*+] /.test(item) && !ownNumber(item))
  );
}

/** Links the citations in an object's texts to the list of sources among its fields. */
export function linkToSources(blocks: WholeBlock[], object: JsonObject, keys: string[]): void {
  if (!blocks.some((block) => block.kind === "markdown" && /[[【]/.test(block.text))) return;
  for (const key of keys.filter((each) => SOURCES_KEY.test(meaningOf(each).snake)).slice(0, 3)) {
    const sources = sourcesOf(object[key] ?? null);
    for (const block of blocks) {
      if (block.kind === "markdown") block.text = withSources(block.text, sources);
    }
  }
}

/** Links the citations in a text to its own lines such as "[1] Annual report, https://…". */
export function withOwnSources(text: string): string {
  if (!text.includes("[1]")) return text;
  const heading = text.search(/^(?:#{1,6} |\*\*)?(?:sources|references|citations)\W{0,4}$/im);
  const lines =
    heading < 0
      ? text.match(/^(?:[-*] )?\[\d{1,3}\].*/gm)
      : text.slice(heading).match(new RegExp(`${OWN_NUMBER.source}.*`, "gm"));
  return withSources(text, sourcesOf(lines));
}

function withSources(written: string, sources: Sources): string {
  if (sources.size === 0) return written;
  const text = changeOutsideCode(written, (prose) =>
    prose.replace(WIDE_CITATION, (mark, number: string) =>
      sources.has(number) ? `[${mark}][${number}]` : mark,
    ),
  );
  const defined = definitionsIn(text);
  const added = [...labelsIn(withoutCode(text))].flatMap((label) => {
    const source = sources.get(label.replace(/^\^/, ""));
    if (!source || defined.has(label)) return [];
    const { address, title } = source;
    if (label.startsWith("^")) return `[${label}]: ${title} <${address}>`;
    return `[${label}]: <${address}>${title && ` "${title}"`}`;
  });
  return added.length === 0 ? text : `${text.trimEnd()}\n\n${added.join("\n\n")}`;
}

/** Sources by number: the one that each gives itself, or else its place in the list. */
function sourcesOf(list: Json): Sources {
  const entries: [string, Json][] = Array.isArray(list)
    ? list.slice(0, MOST_SOURCES).map((item, at) => [ownNumber(item) ?? String(at + 1), item])
    : Object.entries(isJsonObject(list) ? list : {}).slice(0, MOST_SOURCES);
  const sources: Sources = new Map();
  for (const [name, item] of entries) {
    const [number, source] = [name.replace(/[[\]]/g, ""), sourceOf(item)];
    if (source && !sources.has(number)) sources.set(number, source);
  }
  return sources;
}

function fieldOf(item: JsonObject, names: string[]): Json | undefined {
  const keys = Object.keys(item);
  return item[keys[findKey(keys, names)] ?? ""];
}

function ownNumber(item: Json): string | undefined {
  if (typeof item === "string") return OWN_NUMBER.exec(item)?.slice(1).find(Boolean);
  const number = isJsonObject(item) && fieldOf(item, ["n", "number", "ref", "citation", "index", "id"]);
  return typeof number === "object" ? undefined : /^\[?(\d{1,3})\]?$/.exec(String(number))?.[1];
}

function sourceOf(item: Json): Source | null {
  const named = isJsonObject(item) && fieldOf(item, ["url", "link", "href", "uri", "source_url", "source"]);
  const written = typeof item === "string" ? item : named;
  const found = typeof written === "string" && ADDRESS.exec(written)?.[0].replace(/[.,;]$/, "");
  if (!found) return null;
  const title = isJsonObject(item) && fieldOf(item, ["title", "name"]);
  return {
    // A closing bracket with no opening one belongs to the sentence, or to a markdown link.
    address: found.includes("(") ? found : found.replace(/\).*/, ""),
    title: typeof title === "string" ? clip(title, 200).replace(/[\s"\\]+/g, " ") : "",
  };
}
