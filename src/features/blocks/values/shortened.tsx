"use client";

import { type ReactNode, useState } from "react";

/** A value that is shown in short. A tap or a click shows all of it, since a phone has no hover. */
export function Shortened({ whole, children }: { whole: string; children: ReactNode }): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  return (
    <button
      type="button"
      title={isWhole ? undefined : whole}
      aria-pressed={isWhole}
      onClick={(event) => {
        // The row around it opens on a click too.
        event.stopPropagation();
        setIsWhole(!isWhole);
      }}
      className="max-w-full cursor-pointer [text-align:inherit] wrap-anywhere whitespace-normal underline decoration-line-strong decoration-dotted underline-offset-4 select-text"
    >
      {isWhole ? whole : children}
    </button>
  );
}
