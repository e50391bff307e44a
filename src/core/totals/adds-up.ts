import { convert, isTimeUnit } from "@/core/values/convert";
import { currencyOf } from "@/core/values/currency";
import { wordsOf } from "@/core/values/label";

const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})(?: |$)`);

const NEVER = [
  // Shares, rates and prices of one thing.
  "%|pct|percent|percentage|percentile|rates?|ratios?|share|margin|per|each|unit (?:cost|amount|value)|prices?|hourly",
  "cp[acml]|cac|arp[au]|aov|ltv|eps|[rqtf]ps|iops|speed|throughput|frequency|yield|growth|apr|apy|roi|roas",
  // Statistics of other numbers.
  "avg|averages?|means?|median|p\\d+|min|max|minimum|maximum|peak|highest|lowest|largest|smallest|std|stddev|typical",
  "high|low|open(?= ?$)|close|bid|ask|unique|uniques|distinct|[dwm]au",
  // Names, places and marks.
  "ids?|uuid|codes?|zip|phone|ports?|version|year|rank|position|index|scores?|ratings?|priority|level|status|progress",
  "limits?|thresholds?|latency|latencies|age|ttl|timeout|uptime",
  // Running totals.
  "cumulative|cum|running (?:total|sum|balance|count)|accumulated|rolling|moving|trailing|so far",
].map(anyOf);

/** What is there at one moment. Two accounts' balances add up, but Monday's and Tuesday's do not. */
const LEVEL = anyOf(
  "balance|[ma]rr|[ymqw]td|to date|lifetime|all time|active|open|pending|outstanding|remaining|current|backlog|queued?|" +
    "stock|inventory|headcount|followers|subscribers|members|seats|stars|size|storage|disk|memory|cash|pipeline|last \\d+",
);
/** These are levels too, unless the name says that they came or went. */
const POPULATION = anyOf("users|customers|accounts|employees|instances|nodes|hosts|servers|pods|total");
const FLOW = anyOf("new|added|lost|churned|created|closed|costs?|spend|spent|revenue|sales|tokens");

const AMOUNT = anyOf(
  "count|total|sum|subtotal|qty|quantity|num|number of|amount|cost|spend|spent|revenue|income|profit|expense|fee|tax|" +
    "budget|paid|balance|[ma]rr|volume|stock|headcount|passed|failed|skipped|sent|received|opened|closed|created|" +
    "resolved|added|removed|merged|sold|processed",
);
const WORK = anyOf("total|spent|worked|logged|billed|billable|downtime");
const PLURAL = /^\p{L}{2,}[^\P{L}siu]s$/u;
const NOT_COUNTED = anyOf("days|weeks|months|years|seconds|secs|minutes|mins|millis|degrees|bps|[kmg]bps");

/**
 * Whether the sum of a number means something: over several things, such as services or agents, or over time.
 * A wrong total is worse than none, so a number must show by its unit or its name that it is an amount.
 */
export function addsUp(
  { name, unit }: { name: string; unit: string | null },
  over: "things" | "time",
): boolean {
  const words = wordsOf(
    name
      .slice(0, 200)
      .replace(/[^\p{L}\d%/]+/gu, " ")
      .replaceAll("/", " per "),
  )
    .join(" ")
    .toLowerCase()
    .replace(/\bp (?=\d)/, "p");
  if (NEVER.some((pattern) => pattern.test(words))) return false;
  if (over === "time" && (LEVEL.test(words) || (POPULATION.test(words) && !FLOW.test(words)))) return false;

  if (unit === null) {
    const isCount = words.split(" ").some((word) => PLURAL.test(word)) && !NOT_COUNTED.test(words);
    return isCount || AMOUNT.test(words);
  }
  if (isTimeUnit(unit)) return WORK.test(words) || /^(?:hours|minutes)$/.test(words);
  const isPhysical = ["B", "kg", "km"].some((base) => convert(1, unit, base) !== null);
  return currencyOf(unit) !== null || isPhysical || (PLURAL.test(unit) && !NOT_COUNTED.test(unit));
}
