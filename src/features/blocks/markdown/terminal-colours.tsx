import Anser from "anser";
import clsx from "clsx";
import type { ReactNode } from "react";
import { withColourCodesOnly } from "@/core/text/terminal";

/** A terminal's colours in the page's own, which are readable in light and dark. Others are left plain. */
const COLOURS: Record<string, string> = {
  red: "text-danger",
  green: "text-ok",
  yellow: "text-warning",
  blue: "text-accent",
  magenta: "text-accent",
  cyan: "text-accent",
  black: "text-faint",
};

export function colour(output: string): ReactNode {
  const runs = Anser.ansiToJson(withColourCodesOnly(output), { use_classes: true, remove_empty: true });
  return runs.map(({ content, fg, bg, decorations }, index) => (
    <span
      key={index}
      className={clsx(
        COLOURS[(bg || fg || "").replace(/^ansi-(?:bright-)?/, "")] ??
          (decorations.includes("dim") && "text-faint"),
        decorations.includes("bold") && "font-semibold",
      )}
    >
      {content}
    </span>
  ));
}
