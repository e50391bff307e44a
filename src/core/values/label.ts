const ACRONYMS = new Set(
  (
    "ai api arr aws cac ci cpa cpc cpm cpu crm csat csv ctr cve cvss db dau dns eta eu eur gb gbp gpu http id ip json kb kpi llm " +
    "ltv mau mb mrr nps os pr qa ram roas roi rps seo sku sla slo sql ssl tb tls ui uk url usa usd utc uuid"
  ).split(" "),
);

/** Anything else, such as `Price (USD)`, `api.example.com` or `eu-west-1`, was written for people already. */
const CODE_NAME = /^(?:[\p{L}\d_]+|\p{Ll}+(?:[- ]\p{Ll}+)+)$/u;
const WORD_BREAK = /[^\p{L}\p{M}\d%]+|(?<=[\p{Ll}\d])(?=\p{Lu}\p{Ll})|(?<=\p{Ll}{2})(?=\p{Lu})/u;

/** The words of a key in any naming style: `errorRate` and `error_rate` both give "error", "rate". */
export function wordsOf(key: string): string[] {
  return key.split(WORD_BREAK).filter(Boolean);
}

/** `error_rate` reads "Error rate". */
export function labelOf(key: string): string {
  if (key.length > 200 || !CODE_NAME.test(key)) return key;
  const isShouted = key.includes("_") && key === key.toUpperCase();
  const words = wordsOf(isShouted ? key.toLowerCase() : key).map((word, index) => {
    const lower = word.toLowerCase();
    if (lower === "tldr") return "TL;DR";
    if (ACRONYMS.has(lower) || key === "us") return word.toUpperCase();
    if (/^(?:api|id|ip|kpi|pr|sku|url)s$/.test(lower)) return `${word.slice(0, -1).toUpperCase()}s`;
    if (word.slice(1) !== lower.slice(1)) return word;
    return index === 0 ? word.charAt(0).toUpperCase() + word.slice(1) : lower;
  });
  return words.join(" ") || key;
}
