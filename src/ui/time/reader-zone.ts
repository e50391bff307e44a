export function readerZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  // Chromium says this when it cannot tell the system's zone, and the server refuses it.
  return timeZone === "Etc/Unknown" ? "UTC" : timeZone;
}

/** The reader's time zone, for a search: a time is found by the date that their screen gives it. */
export function zoneFor(search: string | null | undefined): { timezone?: string } {
  return search ? { timezone: readerZone() } : {};
}
