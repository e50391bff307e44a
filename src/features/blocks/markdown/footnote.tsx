import { Popover } from "radix-ui";
import { createContext, type ReactNode, use } from "react";

/** Renders the footnote of that identifier. */
export const FootnoteContext = createContext<(note: string) => ReactNode>(() => null);

/** Opens its footnote in place: in a long text, the footnote itself may be many pages further on. */
export function FootnoteMark({ note, label }: { note: string; label: string }): ReactNode {
  const render = use(FootnoteContext);
  return (
    <Popover.Root>
      <sup>
        <Popover.Trigger
          aria-label={`Footnote ${label}`}
          className="rounded-xs px-0.5 font-medium text-accent hover:underline"
        >
          {label}
        </Popover.Trigger>
      </sup>
      <Popover.Portal>
        <Popover.Content
          aria-label={`Footnote ${label}`}
          sideOffset={8}
          collisionPadding={8}
          className="z-50 max-h-80 max-w-[min(24rem,90vw)] overflow-y-auto rounded-lg border bg-raised px-3 py-2 shadow-overlay outline-none"
        >
          <div className="markdown prose prose-sm">{render(note)}</div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function Footnote({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="note" className="footnote">
      <span className="text-faint tabular-nums">{label}.</span>
      <div className="min-w-0">{children}</div>
    </div>
  );
}
