import type { CSSProperties, ReactNode } from "react";
import { Toaster as Sonner } from "sonner";

const colours = {
  "--normal-bg": "var(--raised)",
  "--normal-border": "var(--line)",
  "--normal-text": "var(--ink)",
  fontFamily: "inherit",
} as CSSProperties;

/** Shows what is passed to sonner's `toast`. */
export function Toaster(): ReactNode {
  return <Sonner theme="system" style={colours} className="print:hidden" />;
}
