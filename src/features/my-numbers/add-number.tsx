import clsx from "clsx";
import { CirclePlus } from "lucide-react";
import type { ReactNode } from "react";
import type { Json } from "@/core/json/value";
import type { Column } from "@/core/view/blocks";
import { type Inputs, trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { IconButton } from "@/ui/icon-button";
import { toast } from "@/ui/toast";
import { toastFailure } from "@/ui/toast-failure";

type NewNumber = Inputs["myNumbers"]["add"];

const MOST_COLUMNS = 12;

function useAddNumber(): (number: NewNumber) => Promise<void> {
  // Not a mutation hook: the button may be gone by the time that someone undoes it.
  const utils = trpc.useUtils();
  const { add, remove } = utils.client.myNumbers;
  const refresh = (): Promise<void> => utils.myNumbers.invalidate();
  return async (number) => {
    try {
      const { id, name, added } = await add.mutate(number);
      const undo = (): void => void remove.mutate({ id }).then(refresh, toastFailure);
      if (added)
        toast(`${name} is now at the top of your overview`, { id, action: { label: "Undo", onClick: undo } });
      else toast(`${name} is on your overview already`, { id });
      await refresh();
    } catch (error) {
      toastFailure(error as Error);
    }
  };
}

/** With a mouse, it shows only while the `group` around it is pointed at. */
export function AddNumber(props: { label: string; number: NewNumber; className?: string }): ReactNode {
  const add = useAddNumber();
  return (
    <IconButton
      label="Add to My numbers"
      aria-label={`Add ${props.label} to My numbers`}
      size="icon-sm"
      className={clsx(
        "z-1 group-hover:opacity-100 focus-visible:opacity-100 pointer-fine:opacity-0 print:hidden",
        props.className,
      )}
      onClick={() => add(props.number)}
    >
      <CirclePlus className="size-3.5" />
    </IconButton>
  );
}

interface AddRowNumbersProps {
  number: Omit<NewNumber, "metric">;
  columns: Column[];
  /** The row's latest cells. */
  cells?: Record<string, Json>;
}

export function AddRowNumbers({ number, columns, cells = {} }: AddRowNumbersProps): ReactNode {
  const add = useAddNumber();
  const numbers = columns.filter(({ key, type }) => type === "number" && cells[key] != null);
  if (numbers.length === 0) return null;
  return (
    <div role="group" aria-label="Add to My numbers" className="flex flex-wrap items-center gap-1.5 text-sm">
      <span className="mr-1 text-muted">Add to My numbers</span>
      {numbers.slice(0, MOST_COLUMNS).map(({ key, label }) => (
        <Button key={key} size="sm" className="max-w-48" onClick={() => add({ ...number, metric: key })}>
          <CirclePlus className="size-3.5 shrink-0 text-faint" /> <span className="truncate">{label}</span>
        </Button>
      ))}
    </div>
  );
}
