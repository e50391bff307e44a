import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { Form } from "@/ui/form";
import { FormActions } from "@/ui/form-actions";
import { Select } from "@/ui/select";
import { PendingState } from "@/ui/states";
import { type NumberChange, NumberRow } from "./number-row";

export interface SettingsProps {
  seriesId: string;
  reportId: string;
}

export function SettingsForm({
  seriesId,
  reportId,
  onSaved,
}: SettingsProps & { onSaved: () => void }): ReactNode {
  const target = { id: seriesId, report_id: reportId };
  const query = trpc.seriesSettings.get.useQuery(target);
  const utils = trpc.useUtils();
  // Nearly every screen shows these numbers.
  const save = trpc.seriesSettings.update.useMutation({ onSuccess: () => utils.invalidate().then(onSaved) });
  const [changes, setChanges] = useState<Record<number, NumberChange>>({});
  const [keys, setKeys] = useState(new Map<string, string[] | null>());
  if (!query.data) return <PendingState query={query} rows={3} />;

  const { numbers, tables } = query.data;
  if (numbers.length + tables.length === 0)
    return <p className="text-muted">This report has no numbers or tables.</p>;

  const numbersIn = (block?: string): ReactNode => (
    <div className="divide-y">
      {numbers.map(
        (number, at) =>
          number.block === block && (
            <NumberRow
              key={at}
              number={{ ...number, ...changes[at] }}
              onChange={(change) => setChanges({ ...changes, [at]: { ...changes[at], ...change } })}
            />
          ),
      )}
    </div>
  );

  function submit(): void {
    save.mutate({
      ...target,
      numbers: numbers.flatMap(({ metric, block }, at) =>
        changes[at] ? { metric, block, ...changes[at] } : [],
      ),
      tables: [...keys].map(([block, row_key]) => ({ block, row_key })),
    });
  }

  return (
    <Form onSubmit={submit} className="space-y-3">
      {numbersIn()}
      {tables.map(({ block, title, columns, row_key, learned_key }) => {
        const nameOf = (key: string[]): string =>
          key.map((each) => columns.find((column) => column.key === each)?.label ?? each).join(" and ");
        const options = [...(row_key ? [row_key] : []), ...columns.map(({ key }) => [key])];
        return (
          <section key={block} aria-label={title ?? "Table"} className="border-t pt-3">
            <Select
              label={`What identifies a row${title ? ` of ${title}` : ""}`}
              className="mb-1 sm:w-72"
              defaultValue={JSON.stringify(row_key)}
              onChange={(event) =>
                setKeys(new Map(keys).set(block, JSON.parse(event.target.value) as string[] | null))
              }
            >
              <option value="null">Automatic ({nameOf(learned_key) || "the whole row"})</option>
              {[...new Map(options.map((key) => [JSON.stringify(key), nameOf(key)]))].map(([value, name]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </Select>
            {numbersIn(block)}
          </section>
        );
      })}
      <FormActions sending={save}>Save</FormActions>
    </Form>
  );
}
