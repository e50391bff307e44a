import type { ReactNode } from "react";
import { type Filters, type Span, SPANS } from "@/features/feed/filters";
import { TextField } from "@/ui/text-field";
import { DateTime } from "@/ui/time/date-time";
import { formatDate } from "@/ui/time/format";
import { ChoiceList } from "./lazy-choice-list";
import { dayOf, lastMomentBefore, startOfDay } from "./days";
import { FilterChip } from "./filter-chip";

const CHOICES = Object.entries(SPANS).map(([value, { label }]) => ({ value: value as Span, label }));
const ANY_TIME = { within: null, since: null, until: null };

interface TimeChipProps {
  filters: Filters;
  set: (changes: Partial<Filters>) => void;
}

export function TimeChip({ filters: { within, since, until }, set }: TimeChipProps): ReactNode {
  const last = until && lastMomentBefore(until);
  const range = (since ?? until) && (
    <>
      {!(since && until) && (since ? "From " : "To ")}
      <Day at={since} />
      {since && until && " – "}
      <Day at={last ?? until} />
    </>
  );

  return (
    <FilterChip label="Time" value={within ? SPANS[within].label : range} onClear={() => set(ANY_TIME)}>
      <ChoiceList
        label="Time"
        choices={CHOICES}
        value={within}
        onChoose={(within) => set({ ...ANY_TIME, within })}
      />
      <div className="grid grid-cols-2 gap-2 border-t p-2.5">
        <TextField
          label="From"
          type="date"
          max="9998-12-31"
          defaultValue={dayOf(since)}
          onChange={({ target }) => set({ within: null, since: startOfDay(target.value) })}
        />
        <TextField
          label="To"
          type="date"
          max="9998-12-31"
          defaultValue={dayOf(last)}
          onChange={({ target }) => set({ within: null, until: startOfDay(target.value, 1) })}
        />
      </div>
    </FilterChip>
  );
}

/** A URL may hold anything, and the list below says what is wrong with it. */
function Day({ at }: { at: string | null }): ReactNode {
  return at && dayOf(at) ? <DateTime at={at} format={formatDate} /> : at;
}
