/** For each item of the later list, the index of its partner in the earlier one. */
export type Partners = (number | undefined)[];

/**
 * Pairs equal texts in linear time, repeats in the order in which they stand.
 * Given the pairs of an earlier pass, it keeps them and pairs the rest.
 */
export function pairUp(before: string[], after: string[], paired: Partners = []): Partners {
  const taken = takenBy(paired, before.length);
  const firstFree = new Map<string, number | undefined>();
  const nextFree = new Array<number | undefined>(before.length);
  for (let index = before.length - 1; index >= 0; index--) {
    if (taken[index]) continue;
    const text = before[index] ?? "";
    nextFree[index] = firstFree.get(text);
    firstFree.set(text, index);
  }
  return after.map((text, index) => {
    if (paired[index] !== undefined) return paired[index];
    const partner = firstFree.get(text);
    if (partner !== undefined) firstFree.set(text, nextFree[partner]);
    return partner;
  });
}

export function unpairedAfter(partners: Partners): number[] {
  return [...partners.keys()].filter((index) => partners[index] === undefined);
}

export function unpairedBefore(partners: Partners, length: number): number[] {
  const taken = takenBy(partners, length);
  return Array.from({ length }, (_, index) => index).filter((index) => !taken[index]);
}

function takenBy(partners: Partners, length: number): Uint8Array {
  const taken = new Uint8Array(length);
  for (const partner of partners) if (partner !== undefined) taken[partner] = 1;
  return taken;
}
