import { MONTHS } from "@/core/time";

const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
/** "Q1", "Week 12", "09:00" */
const NUMBERED =
  /^(?:(?:[qhwd]|day|week|wk|month|quarter|year|hour|sprint|step|epoch|round|run) ?#?(\d+)|(\d\d?):(\d\d))$/;

/** Whether names such as "Mon", "Jan" or "Week 3" run forwards in time. They may start over, as "Dec, Jan" does. */
export function areInTimeOrder(names: string[]): boolean {
  const ranks = names.map((name) => rankOf(name.trim().toLowerCase()));
  const [first = NaN] = ranks;
  const restart = ranks.findIndex((rank, at) => at > 0 && !(rank > (ranks[at - 1] ?? NaN)));
  if (ranks.length < 2 || ranks.some(Number.isNaN)) return false;
  if (restart < 0) return true;
  const rest = ranks.slice(restart);
  return rest.every((rank, at) => rank <= first && rank > (rest[at - 1] ?? -1)) && ranks.length > 2;
}

function rankOf(name: string): number {
  const [isNumbered, count, hour, minute] = NUMBERED.exec(name) ?? [];
  if (isNumbered) return count === undefined ? Number(hour) * 60 + Number(minute) : Number(count);
  const at = Math.max(...[WEEKDAYS, MONTHS].map((all) => all.findIndex((each) => each.startsWith(name))));
  return at < 0 || name.length < 3 ? NaN : at;
}
