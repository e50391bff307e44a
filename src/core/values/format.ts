const LEADING_CURRENCY = /^([A-Z]{0,2}\p{Sc})(.*)$/u;
const TIGHT_UNIT = /^(?:[%‰°/]|[x×]$)/;

// One locale for everyone, so that a page, an alert and an export show the same figure.
const large = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });
const small = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });
const cents = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 3 });

/** A number as people read it: `$1,204.50`, `99.2%`, `340 ms`, `0.00004`. */
export function formatNumber(value: number, unit: string | null = null): string {
  const [, currency = "", rest = unit ?? ""] = LEADING_CURRENCY.exec(unit ?? "") ?? [];
  const gap = rest === "" || currency !== "" || TIGHT_UNIT.test(rest) ? "" : " ";
  return `${value < 0 ? "-" : ""}${currency}${digits(Math.abs(value), currency !== "")}${gap}${rest}`;
}

function digits(size: number, isMoney: boolean): string {
  if (Number.isInteger(size) && size < 1e21) return large.format(size);
  if (size < 1e-9 || size >= 1e21) return Number(size.toPrecision(4)).toExponential();
  if (isMoney && size >= 0.1) return cents.format(size);
  const text = (size < 1 ? small : large).format(size);
  // 99.9999% uptime is not 100%, though 2.9999999999999996 is 3.
  return text.includes(".") ? text : size.toLocaleString("en-US", { maximumFractionDigits: 8 });
}
