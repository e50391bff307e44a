import type { Json } from "@/core/json/value";
import { memoizeByKey } from "@/core/memoize";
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
    /(?:^|_)(?:ids?|uuid|guid|sku|ean|upc|isbn|zip|zipcode|postcode|postal|phone|telephone|tel|fax|version|ver|revision|rev|port|pid|uid|code|exitcode|returncode|errno|number|ref|sha|hash|seed|iban|tracking|po|serial|barcode|gtin|imei|last_?4|sdk|asn|lat|latitude|lon|lng|longitude)$|(?<!votes?|voted|answers?|answered|said)_no$|^(?:id|phone|version)_(?!count|calls|changes)/,
  /** Beside `email` and `chat`, a small number under one of these keys is a count. */
  channel: /^(?:phone|telephone|fax)$/,
  /** A whole number under one of these keys says which, not how many. */
  ordinal:
    /^(?:(?:last|latest|current|iso)_)?(?:pr|issue|ticket|order|invoice|account|build|run|job|commit|release|sprint|week|month|quarter|day|index|line|step|(?:http_)?status)$/,
  name: /(?:^|_)(?:name|title|company|address|street|model|build|release|tag|branch|commit|mobile|python|node|kernel|os)$/,
  /** Under one of these keys, `3M` or `12B` is a name and no amount. */
  coded:
    /(?:^|_)(?:vendor|supplier|brand|customer|client|seat|gate|room|apartment|unit|class|filing|form|resolution|type|plan)$/,
  year: /(?:^|_)(?:year|yr|fy|founded|established|since|born|vintage|built|incorporated|cohort)(?:_|$)/,
  counted: /(?:^|_)(?:per|of|by|total|count|num|avg)_|_(?:this|last|next)_year$/,
  time: /(?:^|_)(?:ts|t|time|timestamp|datetime|date|day|when|at|on|epoch|created|updated|modified|published|occurred|detected|started|start|index)(?:_(?:ms|utc|iso|unix))?$/,
  /** An epoch under one of these keys is a time too. */
  instant:
    /(?:^|_)(?:[acm]time|exp|iat|expires?|expiry|expiration|end|ended|finished|completed|closed|resolved|deleted|due|deadline|since|until|seen|login|(?:last|next)_(?:run|sync|check))$|(?:^|_)(?:ts|time|timestamp|at|epoch)_(?:s|secs?|seconds|millis|us|ns|nanos?|unix_nano)$/,
  duration:
    /(?:^|_)(?:duration|elapsed|runtime|uptime|downtime|latency|took|wait|spent|(?:run|cpu|wall|total|avg|mean|median|response|handle|build|load|lap|exec|execution|processing)_time)(?:_|$)/,
  /** Under one of these keys, `12/25` is twelve out of 25. */
  score:
    /(?:^|_)(?:scores?|rating|csat|nps|quality|fit|grade|stars|confidence|passed|passing|failed|met|progress|ready|correct|healthy|replicas|tests|checks|votes|count|answered)(?:_|$)|s_(?:done|completed?|closed|resolved|up|online|used)$/,
  quantity:
    /(?:^|_)(?:value|val|current|previous|count|total|sum|size|volume|capacity|cap|population|traffic|reach|audience|memory|mem|disk|storage|used|free|limit|quota|usage|throughput|target|actual|[dmw]au|headcount)(?:_|$)/,
  money:
    /(?:^|_)(?:amount|price|cost|revenue|sales|spend|spent|budget|fee|fare|tax|balance|profit|income|salary|subtotal|refund|payout|pipeline|valuation|funding|raised|[am]rr|gmv|gdp)s?(?:_|$)|^(?:net|gross|paid|(?:grand|order|invoice)_total|total_due)$/,
  /** Surely in the currency that stands beside it, unlike `cost_center` or `sales_reps`. */
  inCurrency:
    /(?:^|_)(?:amount|price|cost|revenue|spend|spent|budget|fee|fare|tax|balance|profit|income|salary|subtotal|refund|payout|[am]rr|gmv)s?(?:_(?:due|paid|total|gross|net|today|[my]td|per_\w+))?$|^(?:value|total|sum|net|gross|paid|(?:grand|order|invoice|deal)_(?:total|value)|total_due)$/,
  unitPrice: /(?:^|_)(?:rate|fx|bid|ask|per_(?:l|lit(?:re|er)|kwh|share|unit))$/,
  plural: /[a-z]{2}[^siu_]s$/,
  /** Seldom a whole number, and seldom in the thousands. */
  fractional:
    /(?:^|_)(?:rate|ratio|score|rating|avg|average|mean|median|std|stddev|p\d\d|bid|ask|fx|loss|accuracy|precision|recall|factor|load|time|per)(?:_|$)/,
  whole: /(?:^|_)(?:count|num|visitors|visits|users|views|clicks|orders|employees|population)(?:_|$)/,
  /** Has no subject of its own, so it measures whatever its parent or its neighbours say. */
  statistic:
    /^(?:value|val|amount|total|sum|min|max|minimum|maximum|avg|average|mean|med|median|std|stddev|p_?\d+(?:_\d+)?|current|previous|target|actual|limit|threshold|used|free|measurement|reading)$/,
  /** In the `unit` that stands beside it, but never in a currency. */
  portion: /^(?:quantity|qty)$/,
  /** Counts or compares, so it takes no unit from a parent or a neighbour. */
  tally:
    /(?:^|_)(?:n|count|num|samples|requests|calls|runs|errors|failures|timeouts|retries|hits|queries|iterations|quantity|qty|items|orders|units|rate|ratio|share|rank|growth|margin|tokens|days|months|years)(?:_|$)/,
  /** Under one of these keys, `80,443` is a list. */
  listing: /(?:^|_)(?:ports?|ids|codes|versions|years|numbers|tags)$/,
  namesUnit: /(?:^|_)(?:currency(?:_code)?|ccy|units?|uom)$/,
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

export const meaningOf: (key: string) => Meaning = memoizeByKey((key) => {
  if (key.length > LONGEST_KEY) return { ...meaningOf(""), label: labelOf(key), snake: key };
  const words = wordsOf(key).map((word) => word.toLowerCase());
  const [snake, label] = [words.join("_"), labelOf(key)];
  const suggestions = Object.fromEntries(PATTERNS.map(([name, pattern]) => [name, pattern.test(snake)]));
  return { label, snake, measure: measureOf(words, label), ...suggestions } as Meaning;
});

/** The position of the key that matches the earliest of `names`, in any naming style, or -1. */
export function findKey(keys: string[], names: readonly string[]): number {
  const snakes = keys.map((key) => meaningOf(key).snake);
  const name = names.find((each) => snakes.includes(each));
  return name === undefined ? -1 : snakes.indexOf(name);
}

export function saysQuantity(key: Meaning): boolean {
  return key.quantity || key.money || key.plural || key.counted || key.duration || key.measure !== null;
}

/** Whether digits stand for a time: an epoch under a time's key, or `20261227` under a date's. */
export function isEpochUnder(key: Meaning, value: Json): boolean {
  const isTime = key.time || (key.instant && !key.money && !key.quantity);
  const isMeasure = key.duration || key.counted || key.snake.endsWith("_to_date");
  if (!isTime || (isMeasure && !/_(?:at|on|ts|timestamp)$/.test(key.snake))) return false;
  // 1,500,000,000 under `time_ms` is 17 days: an epoch in milliseconds would be a thousand times that.
  const least = key.measure?.unit === "ns" ? 1e18 : key.measure?.unit === "ms" ? 1e12 : 1e9;
  return Number(value) >= (key.snake.endsWith("date") ? 1e7 : least) && readMoment(value) !== null;
}

/** Whether a value is a run of at least `digits` digits that nothing marks as an amount. */
export function isLongCode(key: Meaning, value: Json, digits: number): boolean {
  const text = String(value);
  return text.length >= digits && /^\d+$/.test(text) && !text.endsWith("000") && !saysQuantity(key);
}

/** Whether a value that reads as `number` is an identifier, year, version or time, and so measures nothing. */
export function onlyLooksNumeric(key: Meaning, value: Json, number: number): boolean {
  if (isEpochUnder(key, value)) return true;
  const isText = typeof value === "string";
  if (key.counted || (key.channel && !isText && number < 100_000)) return false;
  if (key.name && isText && !value.includes("%")) return true;
  if ((key.identifier || key.coded) && isText && /^\d+[A-Za-z]$/.test(value)) return true;
  if (key.listing && isText && value.includes(",")) return true;
  if (isText && /[^\d\s.-]/.test(value)) return false;
  if (key.identifier) return true;
  return Number.isInteger(number) && (key.ordinal || (key.year && number >= 1000 && number <= 2200));
}
