/** A double has nearly 16, and arithmetic spoils the last. */
const DIGITS = 14;

/**
 * Rounds away the error of adding fractions, so that 0.1 and 0.2 make 0.3. Where terms may cancel, give the size of the
 * largest, or 0.1 + 0.2 - 0.3 would not be 0.
 */
export function tidySum(sum: number, largest = 0): number {
  if (Number.isInteger(sum)) return sum;
  const decimals = DIGITS - Math.ceil(Math.log10(Math.max(largest, Math.abs(sum))));
  return decimals > 100 ? sum : Number(sum.toFixed(Math.max(0, decimals))) + 0;
}

/** A tidy sum of any number of values. What each addition loses is carried along, as in Neumaier's method. */
export function addUp(values: number[]): number {
  let [sum, lost, size] = [0, 0, 0];
  for (const value of values) {
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
    size += Math.abs(value);
  }
  return tidySum(sum + lost, size);
}
