"use client";

import clsx from "clsx";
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
      className={clsx(
        "max-w-full cursor-pointer [text-align:inherit] underline decoration-line-strong decoration-dotted underline-offset-4 select-text",
        // Digits that wrap read as two numbers, so only the whole value, which may not fit otherwise, does.
        isWhole && "wrap-anywhere whitespace-normal",
      )}
    >
      {isWhole ? whole : children}
    </button>
  );
}
