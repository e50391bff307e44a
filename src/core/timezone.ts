import { LRUCache } from "lru-cache";
import { MINUTE } from "./time";

const formats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 50,
  memoMethod: (timeZone) => new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }),
});

export function isTimezone(name: string): boolean {
  try {
    return Boolean(formats.memo(name));
  } catch {
    return false;
  }
}

/** How far a zone's clocks are ahead of UTC at a moment. */
export function offsetAt(ms: number, timezone: string): number {
  if (timezone === "UTC") return 0;
  const [, sign, hours = 0, minutes = 0] =
    /GMT([+-])(\d+):(\d+)/.exec(formats.memo(timezone).format(ms)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}
