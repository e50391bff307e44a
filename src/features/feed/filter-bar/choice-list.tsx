import { Command } from "cmdk";
import { Check } from "lucide-react";
import { type ReactNode, use } from "react";
import { COMMAND_INPUT, COMMAND_ITEM, useFirstSelected } from "@/ui/command";
import { ClosePopover } from "@/ui/popover";

export interface Choice<Value> {
  value: Value;
  label?: ReactNode;
}

export interface ChoiceProps<Value> {
  /** Given a list, several can be chosen, and the choices stay open. */
  value: Value | Value[] | null;
  onChoose: (value: Value) => void;
}

interface ChoiceListProps<Value> extends ChoiceProps<Value> {
  label: string;
  choices: Choice<Value>[];
  /** Adds a field that narrows a long list. The caller does the narrowing. */
  search?: { text: string; onChange: (text: string) => void };
  /** Said under the choices: that they are loading, failed, or go on. */
  note?: string | false;
}

export function ChoiceList<Value extends string>({
  label,
  choices,
  search,
  note,
  value: chosen,
  onChoose,
}: ChoiceListProps<Value>): ReactNode {
  const close = use(ClosePopover);
  const selection = useFirstSelected(choices.map(({ value }) => value));
  function choose(value: Value): void {
    onChoose(value);
    if (!Array.isArray(chosen)) close();
  }

  return (
    <Command
      label={label}
      shouldFilter={false}
      {...selection}
      tabIndex={search ? -1 : 0}
      className="outline-none"
    >
      {search && (
        <Command.Input
          value={search.text}
          onValueChange={search.onChange}
          placeholder={label}
          maxLength={128}
          className={`${COMMAND_INPUT} h-10 border-b px-3 sm:text-sm`}
        />
      )}
      <Command.List label={label} className="max-h-72 scroll-py-1 overflow-y-auto p-1">
        {choices.map(({ value, label }) => (
          <Command.Item
            key={value}
            value={value}
            onSelect={() => choose(value)}
            className={`${COMMAND_ITEM} h-8 items-center`}
          >
            <span className="flex-1 truncate">{label ?? value}</span>
            {[chosen].flat().some((each) => each === value) && <Check role="img" aria-label="chosen" />}
          </Command.Item>
        ))}
      </Command.List>
      {note && <p className="px-3 pt-1 pb-2.5 text-sm text-faint">{note}</p>}
    </Command>
  );
}
