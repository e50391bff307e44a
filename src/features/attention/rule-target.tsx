import { type ReactNode, useState } from "react";
import { ANY_ROW } from "@/core/attention/rule";
import { type Outputs, trpc } from "@/features/api/trpc";
import { Select } from "@/ui/select";

type Metric = Outputs["attention"]["expectations"]["metrics"][number];

interface ChosenTarget {
  /** As the API takes it. */
  target: { metric: string; block?: string; row?: string };
  unit: string | null;
  fields: ReactNode;
}

/**
 * The fields that choose what a limit is on: one of these metrics or, `withRows`, a column of a table and its row.
 * Null while there is nothing to choose from.
 */
export function useRuleTarget(seriesId: string, metrics: Metric[], withRows: boolean): ChosenTarget | null {
  const query = trpc.attention.ruleTables.useQuery({ id: seriesId }, { enabled: withRows, gcTime: 0 });
  const tables = (withRows && query.data?.tables) || [];
  const [chosenId, setChosenId] = useState<string>();
  const [chosenRow, setChosenRow] = useState(ANY_ROW);

  const groups = [
    {
      title: "Numbers",
      choices: metrics.map(({ field, label, unit }) => ({
        id: field,
        metric: label,
        label,
        unit,
        table: undefined,
      })),
    },
    ...tables.map((table) => ({
      title: `Columns of ${table.title ?? "the table"}`,
      choices: table.columns.map(({ key, ...column }) => ({
        id: `${table.block} ${key}`,
        metric: key,
        ...column,
        table,
      })),
    })),
  ].filter(({ choices }) => choices.length > 0);
  const all = groups.flatMap(({ choices }) => [...choices]);
  const chosen = all.find(({ id }) => id === chosenId) ?? all[0];
  if (!chosen) return null;

  const { metric, unit, table } = chosen;
  const row = table?.rows.includes(chosenRow) ? chosenRow : ANY_ROW;
  const fields = (
    <>
      <Select
        label="Metric"
        hideLabel
        className="min-w-36 flex-1"
        value={chosen.id}
        onChange={({ target }) => setChosenId(target.value)}
      >
        {groups.map(({ title, choices }) => (
          <optgroup key={choices[0]?.id} label={title}>
            {choices.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
      {table && (
        <Select
          label="Row"
          hideLabel
          className="min-w-32 flex-1"
          value={row}
          onChange={({ target }) => setChosenRow(target.value)}
        >
          <option value={ANY_ROW}>of any row</option>
          {table.rows.map((name) => (
            <option key={name} value={name}>
              of {name}
            </option>
          ))}
        </Select>
      )}
    </>
  );
  return { target: table ? { metric, block: table.block, row } : { metric }, unit, fields };
}
