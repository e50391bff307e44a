import { useState } from "react";

export const COMMAND_INPUT = "w-full min-w-0 bg-transparent text-lg outline-none placeholder:text-faint";
export const COMMAND_ITEM =
  "flex cursor-pointer gap-2.5 rounded-md px-2 text-sm select-none data-[selected=true]:bg-ink/7 [&>svg]:text-faint";

/** Props for cmdk's `Command` that keep an item selected as answers arrive, so that Enter always has a target. */
export function useFirstSelected(values: string[]): {
  value: string;
  onValueChange: (value: string) => void;
} {
  const [first = ""] = values;
  const [picked, setPicked] = useState({ value: first, under: first });
  return {
    value: picked.under === first && values.includes(picked.value) ? picked.value : first,
    onValueChange: (value) => setPicked({ value, under: first }),
  };
}
