import fc from "fast-check";

/** A value as an agent sends it, with what it means, worked out with no help from the product's readers. */
export interface Sent {
  value: string | number;
  /** Its number. A percentage is a fraction, as spreadsheets keep it. */
  number?: number;
  /** Its time, with a clock that names no zone taken as UTC. */
  time?: number;
  /** A date, or a time with a zone, in a machine's form: the page words these for people. */
  isWorded?: boolean;
}

const grouped = (whole: number, mark: string) => String(whole).replace(/\B(?=(?:\d{3})+$)/g, mark);
const whole = fc.oneof(fc.nat(999), fc.nat(999_999), fc.nat(999_999_999));
const amount = fc
  .tuple(whole, fc.nat(99))
  .map(([units, cents]) => ({ units, cents: String(cents).padStart(2, "0") }));
const instant = fc.integer({ min: 1_600_000_000, max: 1_900_000_000 }).map((seconds) => seconds * 1000);
const iso = (time: number) => new Date(time).toISOString();

const number = fc
  .oneof(
    fc.integer(),
    fc.double({ min: -1e13, max: 1e13, noNaN: true }),
    fc.tuple(fc.integer(), fc.nat(9)).map(([digits, decimals]) => Number(`${digits}e-${decimals}`)),
    fc.tuple(fc.nat(1000), fc.integer({ min: 1, max: 999 })).map(([a, b]) => a / b),
  )
  .map((value) => ({ value: value + 0, number: value + 0 }));

/** Each key with the values that it may hold. */
export const KINDS: Record<string, fc.Arbitrary<Sent>> = {
  reading: number,
  cost_usd: number,
  latency_ms: number,
  price: amount.map(({ units, cents }) => ({
    value: `$${grouped(units, ",")}.${cents}`,
    number: +`${units}.${cents}`,
  })),
  betrag: amount.map(({ units, cents }) => ({
    value: `${grouped(units, ".")},${cents} €`,
    number: +`${units}.${cents}`,
  })),
  fare: whole.map((units) => ({ value: `${grouped(units, ".")} €`, number: units })),
  growth: fc.nat(999).map((tenths) => ({ value: `${tenths / 10}%`, number: tenths / 1000 })),
  views: fc.integer({ min: 1, max: 999 }).map((count) => ({ value: `${count}K`, number: count * 1000 })),
  response: fc.tuple(fc.nat(59), fc.nat(59)).map(([m, s]) => ({ value: `${m}m ${s}s`, number: m * 60 + s })),
  score: fc.nat(41).map((part) => ({ value: `${part}/41`, number: part })),
  seat: fc.stringMatching(/^[1-9]\d?[ABKM]$/).map((value) => ({ value })),
  zip: fc.stringMatching(/^\d{5}$/).map((value) => ({ value })),
  sdk: fc.stringMatching(/^[1-9]\.\d0$/).map((value) => ({ value })),
  tracking: fc.integer({ min: 1e11, max: 9e11 }).map((value) => ({ value, number: value })),
  remark: fc.stringMatching(/^[=+@a-zé東][a-z0-9<>&|,;"'_ é東]{0,12}[a-z]$/).map((value) => ({ value })),
  due: instant.map((time) => ({
    value: iso(time).slice(0, 10),
    time: time - (time % 86_400_000),
    isWorded: true,
  })),
  checked_at: instant.map((time) => ({ value: iso(time), time, isWorded: true })),
  expires: instant.map((time) => ({ value: time / 1000, time, isWorded: true })),
  last_seen: instant.map((time) => ({ value: iso(time).slice(0, 19).replace("T", " "), time })),
};
