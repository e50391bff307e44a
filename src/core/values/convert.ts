/** Units that measure the same thing, each in the smallest of them. */
const FAMILIES = [
  {
    ...{ ns: 1, µs: 1e3, μs: 1e3, us: 1e3, ms: 1e6, s: 1e9, sec: 1e9, secs: 1e9, seconds: 1e9 },
    ...{ min: 6e10, mins: 6e10, minutes: 6e10, h: 36e11, hr: 36e11, hrs: 36e11, hours: 36e11, days: 864e11 },
  },
  {
    ...{ B: 1, bytes: 1, kB: 1e3, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12 },
    ...{ KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 },
  },
  { $: 1, USD: 1 },
  { "€": 1, EUR: 1 },
  { "£": 1, GBP: 1 },
].map((sizes) => new Map(Object.entries(sizes)));

/** The value in another unit, or null if the two cannot be compared. A bare number is taken to be in the other's unit. */
export function convert(value: number, from: string | null, to: string | null): number | null {
  if (from === to || from === null || to === null) return value;
  for (const sizes of FAMILIES) {
    const [mine, theirs] = [sizes.get(from), sizes.get(to)];
    // Rounded, so that 1.1 s is exactly 1,100 ms.
    if (mine && theirs) return Number(((value * mine) / theirs).toPrecision(15));
  }
  return null;
}
