import clsx from "clsx";
import type { ReactNode } from "react";

const WIDTHS = { narrow: "max-w-3xl", normal: "max-w-5xl", wide: "max-w-[100rem]" };

/** A page's margins. */
export function Page({
  width = "normal",
  children,
}: {
  width?: keyof typeof WIDTHS;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      className={clsx("mx-auto w-full space-y-6 px-4 py-5 sm:p-8 print:max-w-none print:p-0", WIDTHS[width])}
    >
      {children}
    </div>
  );
}
