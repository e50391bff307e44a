"use client";

import Link from "next/link";
import { Tabs as Primitive } from "radix-ui";
import type { ReactNode } from "react";

const LIST = "flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--line)] print:hidden";
const TAB =
  "flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent text-sm font-medium text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-ink data-[state=active]:text-ink";

interface TabsProps extends Pick<Primitive.TabsProps, "value" | "onValueChange" | "className"> {
  label: string;
  tabs: { value: string; label: ReactNode; content: ReactNode }[];
}

/** Panels within a page. Opens on the first, unless `value` controls it. */
export function Tabs({ label, tabs, ...root }: TabsProps): ReactNode {
  return (
    <Primitive.Root defaultValue={tabs[0]?.value} {...root}>
      <Primitive.List aria-label={label} className={LIST}>
        {tabs.map((tab) => (
          <Primitive.Trigger key={tab.value} value={tab.value} className={TAB}>
            {tab.label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      {tabs.map((tab) => (
        <Primitive.Content key={tab.value} value={tab.value} className="mt-4 rounded-sm">
          {tab.content}
        </Primitive.Content>
      ))}
    </Primitive.Root>
  );
}

interface LinkTabsProps {
  label: string;
  tabs: { href: string; label: ReactNode; current: boolean }[];
}

/** Tabs that are each a URL. */
export function LinkTabs({ label, tabs }: LinkTabsProps): ReactNode {
  return (
    <nav aria-label={label} className={LIST}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          aria-current={tab.current && "page"}
          data-state={tab.current ? "active" : undefined}
          className={TAB}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
