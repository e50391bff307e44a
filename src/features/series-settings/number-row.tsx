import type { ReactNode } from "react";
import { FRACTION } from "@/core/values/convert";
import { formatNumber } from "@/core/values/format";
import type { Outputs } from "@/features/api/trpc";
import { Select } from "@/ui/select";
import { Checkbox } from "@/ui/toggles";

type DescribedNumber = Outputs["seriesSettings"]["get"]["numbers"][number];
export type NumberChange = Partial<Pick<DescribedNumber, "unit" | "is_measure" | "good" | "leads">>;

const UNITS = new Map([
  ...Object.entries({ $: "Dollars", "USD cents": "US cents", "€": "Euros", "EUR cents": "Euro cents" }),
  ...Object.entries({ "£": "Pounds", "GBP cents": "Pence", "%": "Percent", [FRACTION]: "A fraction of 1" }),
  ...Object.entries({ ms: "Milliseconds", s: "Seconds", min: "Minutes", h: "Hours", days: "Days" }),
  ...Object.entries({ bytes: "Bytes", kB: "Kilobytes", MB: "Megabytes", GB: "Gigabytes" }),
]);
/** No unit starts with a space. */
const NO_MEASURE = " none";

interface NumberRowProps {
  number: DescribedNumber;
  onChange: (change: NumberChange) => void;
}

/** One number, shown as it will read, beside what can be said of it. */
export function NumberRow({ number, onChange }: NumberRowProps): ReactNode {
  const { label, value, unit, sent_unit, is_measure, good, leads } = number;
  const units = new Set([...(number.takes_unit ? UNITS.keys() : []), ...(unit === null ? [] : [unit])]);
  return (
    <div
      role="group"
      aria-label={label}
      className="grid grid-cols-2 items-center gap-2 py-2 sm:grid-cols-[1fr_9.5rem_9.5rem_5.5rem]"
    >
      <p className="min-w-0 text-sm max-sm:col-span-2">
        <span title={label} className="block truncate font-medium">
          {label}
        </span>
        <span className="block truncate text-muted tabular-nums">
          {is_measure && value !== null ? formatNumber(value, unit ?? sent_unit) : value}
        </span>
      </p>
      <Select
        label="Unit"
        hideLabel
        value={is_measure ? (unit ?? "") : NO_MEASURE}
        onChange={({ target }) =>
          onChange(
            target.value === NO_MEASURE
              ? { is_measure: false }
              : { is_measure: true, unit: target.value || null },
          )
        }
      >
        <option value="">As sent</option>
        <option value={NO_MEASURE}>Not a measure</option>
        {[...units].map((each) => (
          <option key={each} value={each}>
            {UNITS.get(each) ?? each}
          </option>
        ))}
      </Select>
      <Select
        label="Which way is good"
        hideLabel
        disabled={!is_measure}
        value={good ?? ""}
        onChange={({ target }) => onChange({ good: (target.value || null) as DescribedNumber["good"] })}
      >
        <option value="">No direction</option>
        <option value="up">Higher is better</option>
        <option value="down">Lower is better</option>
      </Select>
      {number.block === undefined && (
        <Checkbox
          label="On card"
          disabled={!is_measure}
          checked={leads}
          onCheckedChange={(checked) => onChange({ leads: checked === true })}
        />
      )}
    </div>
  );
}
