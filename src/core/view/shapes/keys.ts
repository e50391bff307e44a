import type { Json } from "@/core/json/value";
import { readMoment } from "@/core/values/date";
import { labelOf, wordsOf } from "@/core/values/label";
import { measureOf, type Measure } from "@/core/values/measure";

/** What a key's words suggest, matched against its snake_case form. */
const SUGGESTIONS = {
  /** Names a shape or an envelope, not a subject, so it makes no title. */
  structure:
    /^(?:data|rows|records|values|payload|result|response|output|report|table|tiles|markdown|md|content|text|body|sections|blocks|json|csv|tsv)$/,
  /** Says nothing about what is inside it, so titles and metrics within do not repeat it. */
  general:
    /^(?:(?:key_)?(?:metrics|figures|numbers)|kpis?|stats|statistics|counters|counts|totals|summary|overview|results|details|items|cards|tables|charts)$/,
  tiles: /(?:^|_)(?:tiles|kpis?|metrics|stats|cards|counters|indicators)$/,
  events:
    /(?:^|_)(?:events|timeline|history|activity|activities|logs?|changelog|changes|updates|incidents|milestones|chronology)$/,
  document: /^(?:markdown|md|content|text|body|paragraphs|lines)$|_(?:markdown|md)$/,
  /** What a program printed, in which `*`, `_` and `#` are not markup. */
  printed: /(?:^|_)(?:stdout|stderr|traceback|stack_?trace)$|^logs?$/,
  /** Code, in which a line that starts with `#` is a comment. */
  source: /(?:^|_)(?:diff|patch|sql|yaml|dockerfile)$|^(?:code|source_code|command)$/,
  prose:
    /(?:^|_)(?:summary|headline|brief|notes?|analysis|overview|conclusions?|description|message|narrative|commentary|tldr|recommendations?|details|report)$/,
  points:
    /(?:^|_)(?:wins|risks|highlights|lowlights|blockers|steps|todos?|actions|action_items|findings|recommendations|insights|takeaways|pros|cons|strengths|weaknesses|priorities|decisions|questions|notes|warnings|errors|added|removed|done|tags)$/,
  identifier:
    /(?:^|_)(?:ids?|uuid|guid|sku|ean|upc|isbn|zip|zipcode|postcode|postal|phone|telephone|tel|fax|version|ver|revision|rev|port|pid|uid|code|exitcode|returncode|errno|number|ref|sha|hash|seed|iban|asn|lat|latitude|lon|lng|longitude)$|(?<!votes?|voted|answers?|answered|said)_no$|^(?:id|phone|version)_(?!count|calls|changes)/,
  /** Beside `email` and `chat`, a small number under one of these keys is a count. */
  channel: /^(?:phone|telephone|fax)$/,
  /** A whole number under one of these keys says which, not how many. */
  ordinal:
    /^(?:(?:last|latest|current|iso)_)?(?:pr|issue|ticket|order|invoice|account|build|run|job|commit|release|sprint|week|month|quarter|day|index|line|step|(?:http_)?status)$/,
  name: /(?:^|_)(?:name|title|company|address|street|model|release|tag|branch|commit|mobile|python|node|kernel|os)$/,
  year: /(?:^|_)(?:year|yr|fy|founded|established|since|born|vintage|built|incorporated|cohort)(?:_|$)/,
  counted: /(?:^|_)(?:per|of|by|total|count|num|avg)_|_(?:this|last|next)_year$/,
  time: /(?:^|_)(?:ts|t|time|timestamp|datetime|date|day|when|at|on|epoch|created|updated|modified|published|occurred|detected|started|start|index)(?:_(?:ms|utc|iso|unix))?$/,
  /** A date that belongs to a thing's present state, not to something that happened. */
  standing:
    /(?:^|_)(?:last|next|due|deadline|expires?|expiry|expiration|renews?|renewal|checked|verified|scraped|fetched|retrieved|updated|modified|until|since|founded|birth|as_of)(?:_|$)/,
  /** A date on which something came to pass. */
  dated: /(?:^|_)(?:observed|detected|occurred|happened|published|posted|announced|changed|event)(?:_|$)/,
  happening:
    /^(?:label|event|change|what|action|activity|message|msg|headline|title|summary|description|note|text|update|milestone)$/,
  category: /(?:^|_)(?:status|state|stage|severity|priority|level|tier|health)$/,
};
type Suggestion = keyof typeof SUGGESTIONS;
const PATTERNS = Object.entries(SUGGESTIONS) as [Suggestion, RegExp][];

export type Meaning = Record<Suggestion, boolean> & {
  label: string;
  snake: string;
  measure: Measure | null;
};

const LONGEST_KEY = 80;
const REMEMBERED = 5000;
// An agent sends the same keys in every report, and reading one costs more than the rest of its view.
const meanings = new Map<string, Meaning>();

export function meaningOf(key: string): Meaning {
  if (key.length > LONGEST_KEY) return { ...meaningOf(""), label: labelOf(key), snake: key };
  const known = meanings.get(key);
  if (known) return known;

  const words = wordsOf(key).map((word) => word.toLowerCase());
  const [snake, label] = [words.join("_"), labelOf(key)];
  const meaning = { label, snake, measure: measureOf(words, label) } as Meaning;
  for (const [name, pattern] of PATTERNS) meaning[name] = pattern.test(snake);
  if (meanings.size >= REMEMBERED) meanings.clear();
  meanings.set(key, meaning);
  return meaning;
}

/** The position of the key that matches the earliest of `names`, in any naming style, or -1. */
export function findKey(keys: string[], names: readonly string[]): number {
  const snakes = keys.map((key) => meaningOf(key).snake);
  const name = names.find((each) => snakes.includes(each));
  return name === undefined ? -1 : snakes.indexOf(name);
}

/** Whether a value that reads as `number` is an identifier, year, version or time, and so measures nothing. */
export function onlyLooksNumeric(key: Meaning, value: Json, number: number): boolean {
  if (key.time && number >= 1e7 && (key.snake.endsWith("date") || number >= 1e9) && readMoment(value))
    return true;
  const isText = typeof value === "string";
  if (key.counted || (key.channel && !isText && number < 100_000)) return false;
  if (key.name && isText && !value.includes("%")) return true;
  if (isText && /[^\d\s.-]/.test(value)) return false;
  if (key.identifier) return true;
  return Number.isInteger(number) && (key.ordinal || (key.year && number >= 1000 && number <= 2200));
}
