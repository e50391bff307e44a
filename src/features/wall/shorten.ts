const LONGEST = 12;
const MILLIONS = /\d{1,3}(?:,\d{3}){2,}(?:\.\d+)?/;

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 4 });

/** `$740,740,734.04` becomes `≈$740.7M`, because in full it would be too small to read across a room. */
export function shorten(text: string): string {
  if (text.length <= LONGEST || !MILLIONS.test(text)) return text;
  const short = text.replace(MILLIONS, (digits) => compact.format(Number(digits.replaceAll(",", ""))));
  return short.replace(/^≈?/, "≈");
}
