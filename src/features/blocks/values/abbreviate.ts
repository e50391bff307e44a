const MILLIONS = /\d{1,3}(?:,\d{3}){2,}(?:\.\d+)?/;
/** In characters: the longest figure that fits a tile on a phone, "999,999,999.99". */
const FITS_A_TILE = 14;

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 4 });

/** `$740,740,734,074` becomes `≈$740.7B`. A figure that is cut off or wraps would read as another number. */
export function abbreviate(text: string, longest = FITS_A_TILE): string {
  const [figure = ""] = MILLIONS.exec(text) ?? [];
  if (figure.length <= longest) return text;
  return text.replace(figure, compact.format(Number(figure.replaceAll(",", "")))).replace(/^≈?/, "≈");
}
