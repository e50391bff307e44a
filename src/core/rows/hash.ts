/** FNV-1a as 28 bits, stirred so that ids which differ in their last digit lie far apart. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 4;
}

export const HASHES = 2 ** 28;

const SAMPLE = 8;

/** The lowest few hashes. The same rows give the same sample in any order, and shared rows show in both samples. */
export function sampleOf(hashes: number[]): number[] {
  const lowest: number[] = [];
  for (const hash of hashes) {
    const place = lowest.findLastIndex((each) => each <= hash) + 1;
    if (place === SAMPLE || lowest[place - 1] === hash) continue;
    lowest.splice(place, 0, hash);
    if (lowest.length > SAMPLE) lowest.pop();
  }
  return lowest;
}

/** About what share of one table's rows are in the next, from their samples. */
export function shareCarried(before: number[], after: number[]): number {
  // A full sample says nothing about hashes above its highest.
  const highestKnown = after.length < SAMPLE ? Infinity : Math.max(...after);
  const comparable = before.filter((hash) => hash <= highestKnown);
  return comparable.filter((hash) => after.includes(hash)).length / Math.max(1, comparable.length);
}
