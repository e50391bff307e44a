/** A clock that stands still until a test moves it. */
export function stoppedClock(start = "2027-01-04T09:00:00Z") {
  let time = Date.parse(start);
  return {
    now: () => new Date(time),
    advance: (milliseconds: number) => void (time += milliseconds),
    set: (moment: string | Date) => void (time = +new Date(moment)),
  };
}
