import clsx from "clsx";
import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

interface CodeSnippetProps {
  code: string;
  /** What the code is, as in "Copy {label}". */
  label: string;
  /** Breaks long lines, for prose and keys, where code would scroll. */
  wrap?: boolean;
}

export function CodeSnippet({ code, label, wrap }: CodeSnippetProps): ReactNode {
  return (
    <div className="flex min-w-0 items-start rounded-lg border bg-canvas">
      <pre
        role="group"
        aria-label={label}
        tabIndex={0}
        className={clsx(
          "min-w-0 flex-1 overflow-x-auto rounded-lg px-3 py-2.5 font-mono text-xs/5",
          wrap && "wrap-anywhere whitespace-pre-wrap",
        )}
      >
        {code}
      </pre>
      <CopyButton text={code} label={`Copy ${label}`} className="m-1" />
    </div>
  );
}

/** A name or a command within a sentence. */
export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="rounded-sm bg-subtle px-1 py-0.5 font-mono text-[0.9em] text-ink">{children}</code>;
}
