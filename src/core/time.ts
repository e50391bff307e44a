export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;

export const MONTHS =
  "january february march april may june july august september october november december".split(" ");

/** A regular expression's source for a month's name in lower case, whole or shortened. */
export const MONTH_NAME =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)";

/** The date in UTC, as `2026-12-21`. */
export const dateOf = (time: number): string => new Date(time).toISOString().slice(0, 10);
