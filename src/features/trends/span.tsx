import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { DAY, MINUTE } from "@/core/time";
import { Segmented } from "@/ui/segmented";
import { useNow } from "@/ui/time/clock";

const SPANS = [
  { value: "7", label: "7 days" },
  { value: "30", label: "30 days" },
  { value: "365", label: "Year" },
  { value: "all", label: "All" },
] as const;
const parser = parseAsStringLiteral(SPANS.map(({ value }) => value)).withDefault("all");

function localDateOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
}

/** How far back trends go. `since` is a date, so that the query stays the same all day. */
export function useSpan(): { since: string | undefined; control: ReactNode } {
  const [days, setDays] = useQueryState("days", parser);
  const now = useNow();
  return {
    since: days === "all" ? undefined : localDateOf(now - Number(days) * DAY),
    control: <Segmented label="Time span" value={days} options={SPANS} onChange={setDays} />,
  };
}
