import { parseAsStringLiteral, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { Interval, Reducer } from "@/core/trends/trend";
import { Select } from "@/ui/select";

const INTERVALS: Record<Interval, string> = { day: "By day", week: "By week", month: "By month" };
const REDUCERS: Record<Reducer, string> = {
  mean: "Average",
  sum: "Total",
  min: "Lowest",
  max: "Highest",
  last: "Last",
};
const PARAMS = {
  by: parseAsStringLiteral(Object.keys(INTERVALS) as Interval[]),
  reduce: parseAsStringLiteral(Object.keys(REDUCERS) as Reducer[]).withDefault("mean"),
};

export interface RollUp {
  by?: Interval;
  reduce?: Reducer;
}

/** Whether a chart has a point for each report, or for each day, week or month. */
export function useInterval(): { rollUp: RollUp; control: ReactNode } {
  const [{ by, reduce }, set] = useQueryStates(PARAMS);
  const control = (
    <>
      <Select
        label="Roll up"
        hideLabel
        className="w-32 print:hidden"
        value={by ?? ""}
        onChange={({ target }) => set({ by: PARAMS.by.parse(target.value) })}
      >
        <option value="">Each report</option>
        {optionsOf(INTERVALS)}
      </Select>
      {by && (
        <Select
          label="Value to chart"
          hideLabel
          className="w-26 print:hidden"
          value={reduce}
          onChange={({ target }) => set({ reduce: PARAMS.reduce.parse(target.value) })}
        >
          {optionsOf(REDUCERS)}
        </Select>
      )}
    </>
  );
  return { rollUp: by ? { by, reduce } : {}, control };
}

function optionsOf(labels: Record<string, string>): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

/** Says what a point stands for, as in "Total by week". */
export function rollUpName({ by, reduce = "mean" }: RollUp): string | undefined {
  return by && `${REDUCERS[reduce]} by ${by}`;
}
