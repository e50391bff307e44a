/** Reports in runs whose payloads add up to at most `bytes`, or in a run of one where a payload is larger. */
export function inRuns<Sized extends { size_bytes: number }>(reports: Sized[], bytes: number): Sized[][] {
  const runs: Sized[][] = [];
  let room = 0;
  for (const report of reports) {
    if (report.size_bytes > room) {
      runs.push([]);
      room = bytes;
    }
    runs.at(-1)?.push(report);
    room -= report.size_bytes;
  }
  return runs;
}

/** The first reports whose payloads fit in `bytes`. The very first is taken whatever its size. */
export function firstWithin<Sized extends { size_bytes: number }>(reports: Sized[], bytes: number): Sized[] {
  return inRuns(reports, bytes)[0] ?? [];
}
