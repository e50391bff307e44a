/** A metric's values, oldest first, and the day of the week of each. Two flat lists keep its JSON small. */
export interface History {
  values: number[];
  weekdays: number[];
}

export interface Sample {
  value: number;
  weekday: number;
}

/** Enough to tell what is usual. A series' state is written for every report, so it keeps no more. */
const DIGITS = 6;

export const newHistory = (): History => ({ values: [], weekdays: [] });

export const rounded = (value: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS));

/** Adds a sample, and forgets the oldest beyond `most`. */
export function append({ values, weekdays }: History, { value, weekday }: Sample, most: number): void {
  values.push(rounded(value));
  weekdays.push(weekday);
  while (values.length > most) {
    values.shift();
    weekdays.shift();
  }
}

export function removeLast({ values, weekdays }: History): void {
  values.pop();
  weekdays.pop();
}

export function samplesOf({ values, weekdays }: History): Sample[] {
  return values.map((value, at) => ({ value, weekday: weekdays[at] ?? 0 }));
}
