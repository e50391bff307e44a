export const readerZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The reader's time zone, for a search: a time is found by the date that their screen gives it. */
export function zoneFor(search: string | null | undefined): { timezone?: string } {
  return search ? { timezone: readerZone() } : {};
}
