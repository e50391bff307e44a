import { Popover } from "radix-ui";
import { createContext, type ReactNode, use, useState } from "react";

/** Renders the footnote of that identifier. */
export const FootnoteContext = createContext<(note: string) => ReactNode>(() => null);

/** Opens its footnote in place: in a long text, the footnote itself may be many pages further on. */
export function FootnoteMark({ note, label }: { note: string; label: string }): ReactNode {
  const render = use(FootnoteContext);
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <sup>
      <button
        type="button"
        aria-label={`Footnote ${label}`}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={({ currentTarget }) => setAnchor(anchor ? null : currentTarget)}
        className="rounded-xs -my-1 px-0.5 py-1 leading-none font-medium text-accent hover:underline"
      >
        {label}
      </button>
      {/* Mounted only while open: a popover for each of hundreds of marks would be slow. */}
      {anchor && (
        <Popover.Root open onOpenChange={() => setAnchor(null)}>
          <Popover.Anchor virtualRef={{ current: anchor }} />
          <Popover.Portal>
            <Popover.Content
              aria-label={`Footnote ${label}`}
              sideOffset={8}
              collisionPadding={8}
              onInteractOutside={(event) => event.target === anchor && event.preventDefault()}
              onEscapeKeyDown={() => anchor.focus()}
              className="z-50 max-h-80 max-w-[min(24rem,90vw)] overflow-y-auto rounded-lg border bg-raised px-3 py-2 shadow-overlay outline-none"
            >
              <div className="markdown prose prose-sm">{render(note)}</div>
            </Popover.Content>
          </Popover.Portal>
        </Popover.Root>
      )}
    </sup>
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
