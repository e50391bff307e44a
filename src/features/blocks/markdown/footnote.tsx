import { createContext, type ReactNode, use } from "react";
import { Popover } from "@/ui/popover";

/** Renders the footnote of that identifier. */
export const FootnoteContext = createContext<(note: string) => ReactNode>(() => null);

/** Opens its footnote in place: in a long text, the footnote itself may be many pages further on. */
export function FootnoteMark({ note, label }: { note: string; label: string }): ReactNode {
  const render = use(FootnoteContext);
  const mark = (
    <button
      type="button"
      aria-label={`Footnote ${label}`}
      className="rounded-xs -my-1 px-0.5 py-1 leading-none font-medium text-accent hover:underline"
    >
      {label}
    </button>
  );
  return (
    <sup>
      <Popover trigger={mark} className="max-h-80 max-w-96 overflow-y-auto px-3 py-2">
        <div className="markdown prose prose-sm">{render(note)}</div>
      </Popover>
    </sup>
  );
}

export function FootnoteBody({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="note" className="footnote">
      <span className="text-faint tabular-nums">{label}.</span>
      <div className="min-w-0">{children}</div>
    </div>
  );
}
