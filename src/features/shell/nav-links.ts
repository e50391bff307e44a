import { BellRing, Bot, Columns3, FileText, LayoutGrid, Settings } from "lucide-react";

/** The dashboard's pages, for the navigation and the palette. */
export const NAV_LINKS = [
  { href: "/", label: "Overview", icon: LayoutGrid },
  { href: "/reports", label: "Reports", icon: FileText },
  { href: "/attention", label: "Attention", icon: BellRing },
  { href: "/fleet", label: "Compare", icon: Columns3 },
  { href: "/agents", label: "Agents", icon: Bot },
  { href: "/settings", label: "Settings", icon: Settings },
] as const;
