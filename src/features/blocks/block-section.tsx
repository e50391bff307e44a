import { createContext, type ReactNode, use } from "react";
import { isSameHeading } from "@/core/text/repeated-heading";

/** The title of the block before, or for the first block that of the report. */
export const HeadingAbove = createContext<string | null>(null);

interface BlockSectionProps {
  title: string | null;
  /** How much it holds, such as "40 rows". */
  count?: string;
  controls?: ReactNode;
  children: ReactNode;
}

export function BlockSection({ title: own, count, controls, children }: BlockSectionProps): ReactNode {
  const title = isSameHeading(own, use(HeadingAbove)) ? null : own;
  return (
    <section className="min-w-0">
      {(title || count || controls) && (
        <div className="mb-2.5 flex break-after-avoid flex-wrap items-center justify-between gap-x-4 gap-y-2">
          <div className="flex min-w-0 items-baseline gap-2">
            {title && <h2 className="font-semibold wrap-anywhere">{title}</h2>}
            {count && (
              <span role="status" className="text-sm whitespace-nowrap text-faint tabular-nums">
                {count}
              </span>
            )}
          </div>
          {controls && <div className="flex min-w-0 items-center gap-2 print:hidden">{controls}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

/** Says what a block leaves out, and where to find it. */
export function Footnote({ children }: { children: ReactNode }): ReactNode {
  return <p className="mt-2 text-xs text-faint">{children}</p>;
}
