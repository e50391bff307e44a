"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

import { NAV_LINKS } from "./nav-links";

/** A list in the sidebar; on a phone, a bar along the bottom. */
export function Nav({ attentionCount }: { attentionCount: ReactNode }): ReactNode {
  const section = `/${usePathname().split("/")[1]}`;
  return (
    <nav
      aria-label="Main"
      className="flex max-md:fixed max-md:inset-x-0 max-md:bottom-0 max-md:z-30 max-md:h-14 max-md:border-t max-md:bg-canvas md:flex-1 md:flex-col md:gap-0.5"
    >
      {NAV_LINKS.map(({ href, label, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={href === section ? "page" : undefined}
          className="group relative flex items-center rounded-md font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:text-ink max-md:flex-1 max-md:flex-col max-md:justify-center max-md:gap-1 max-md:text-[0.6875rem]/4 md:h-8 md:gap-2.5 md:px-2 md:text-sm md:hover:bg-subtle md:aria-[current]:bg-line/70"
        >
          <Icon className="text-faint group-aria-[current]:text-accent" />
          {label}
          {href === "/attention" && attentionCount}
        </Link>
      ))}
    </nav>
  );
}
