import clsx from "clsx";
import type { ReactNode } from "react";
import { type Tone, TONES } from "./badge";

interface NoticeProps {
  tone?: Tone;
  className?: string;
  children: ReactNode;
}

/** A sentence set apart: a form's error, a warning, a piece of news. */
export function Notice({ tone = "neutral", className, children }: NoticeProps): ReactNode {
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("rounded-md px-3 py-2 text-sm wrap-anywhere", TONES[tone], className)}
    >
      {children}
    </div>
  );
}
