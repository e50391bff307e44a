const CODES = new Set(Intl.supportedValuesOf("currency"));
const SYMBOLS = new Map(Object.entries({ $: "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR" }));
const MONEY = /^(?:([A-Z]{3}|[A-Z]{0,2}\p{Sc})(?: (cents))?|(cents))$/u;

interface Currency {
  /** Empty for cents of a currency that nobody named. */
  code: string;
  /** How many of the unit make one of the currency: 100 for cents. */
  parts: number;
}

/** The currency of a unit such as `$`, `EUR` or `USD cents`. */
export function currencyOf(unit: string | null): Currency | null {
  const [matched, name = "", cents, bareCents] = MONEY.exec(unit ?? "") ?? [];
  if (!matched || (/^[A-Z]{3}$/.test(name) && !CODES.has(name))) return null;
  return { code: SYMBOLS.get(name) ?? name, parts: (cents ?? bareCents) ? 100 : 1 };
}

/** `$` for `USD`, and the code itself for a currency with no symbol of its own. */
export function symbolOf(code: string): string {
  return [...SYMBOLS].find(([, each]) => each === code)?.[0] ?? code;
}

/** The unit of an amount in a currency's smallest coin. The yen has no cents, so there it is the yen. */
export function centsOf(currency: string): string | null {
  const code = currencyOf(currency)?.code ?? "";
  if (!CODES.has(code)) return "cents";
  const digits = decimalsOf(code);
  return digits === 2 ? `${code} cents` : digits === 0 ? code : null;
}

const decimals = new Map<string, number | undefined>();

function decimalsOf(currency: string): number | undefined {
  if (!decimals.has(currency)) {
    const format = new Intl.NumberFormat("en", { style: "currency", currency });
    decimals.set(currency, format.resolvedOptions().maximumFractionDigits);
  }
  return decimals.get(currency);
}
