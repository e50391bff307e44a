import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { DAY } from "@/core/time";
import { Segmented } from "@/ui/segmented";
import { useNow } from "@/ui/time/clock";

const SPANS = [
  { value: "7", label: "7 days" },
  { value: "30", label: "30 days" },
  { value: "all", label: "All" },
] as const;
const parser = parseAsStringLiteral(SPANS.map(({ value }) => value)).withDefault("all");

/** How far back trends go. `since` is a date, so that the query stays the same all day. */
export function useSpan(): { since: string | undefined; control: ReactNode } {
  const [days, setDays] = useQueryState("days", parser);
  const now = useNow();
  return {
    since: days === "all" ? undefined : new Date(now - Number(days) * DAY).toISOString().slice(0, 10),
    control: <Segmented label="Time span" value={days} options={SPANS} onChange={setDays} />,
  };
}
