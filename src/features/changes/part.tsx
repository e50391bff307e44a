import type { ReactNode } from "react";
import { countOf } from "@/core/values/format";
import { Footnote } from "@/features/blocks/block-section";

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <p className="mb-1.5 font-medium wrap-anywhere">{title}</p>
      {children}
    </div>
  );
}

/** Says how many differences a list leaves out. */
export function Rest({ count, noun }: { count: number; noun: string }): ReactNode {
  return count > 0 && <Footnote>And {countOf(count, `more ${noun}`)}.</Footnote>;
}
