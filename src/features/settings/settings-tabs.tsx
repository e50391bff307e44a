"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useMe } from "@/features/shell/me";
import { LinkTabs } from "@/ui/tabs";

const FOR_EVERYONE = [
  { href: "/settings", label: "Account" },
  { href: "/settings/mail", label: "Digest and mail" },
  { href: "/settings/webhooks", label: "Webhooks" },
  { href: "/settings/links", label: "Links" },
];
const FOR_ADMINS = [
  { href: "/settings/people", label: "People" },
  { href: "/settings/storage", label: "Storage" },
  { href: "/settings/audit", label: "Audit log" },
];

export function SettingsTabs(): ReactNode {
  const path = usePathname();
  const tabs = useMe().role === "admin" ? [...FOR_EVERYONE, ...FOR_ADMINS] : FOR_EVERYONE;
  return <LinkTabs label="Settings" tabs={tabs.map((tab) => ({ ...tab, current: tab.href === path }))} />;
}
