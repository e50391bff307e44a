"use client";

import { BookOpen, LogOut, Settings } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { signOut } from "@/features/sign-in/session";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/ui/menu";
import { toastFailure } from "@/ui/toast-failure";
import { useMe } from "./me";

export function PersonMenu(): ReactNode {
  const { name, email } = useMe();
  const [initial] = name;
  return (
    <Menu
      align="start"
      trigger={
        <button
          aria-label={`Account: ${name}`}
          className="flex h-9 min-w-0 items-center gap-2 rounded-md px-1.5 text-sm font-medium text-muted hover:bg-subtle hover:text-ink"
        >
          <span className="grid size-6 shrink-0 place-content-center rounded-full bg-accent-soft text-xs text-accent uppercase">
            {initial}
          </span>
          <span className="truncate max-md:hidden">{name}</span>
        </button>
      }
    >
      <MenuLabel>{email}</MenuLabel>
      <MenuItem asChild>
        <Link href="/settings" prefetch={false}>
          <Settings />
          Settings
        </Link>
      </MenuItem>
      <MenuItem asChild>
        <a href="/api/docs">
          <BookOpen /> API reference
        </a>
      </MenuItem>
      <MenuSeparator />
      <MenuItem onSelect={() => signOut().catch(toastFailure)}>
        <LogOut />
        Sign out
      </MenuItem>
    </Menu>
  );
}
