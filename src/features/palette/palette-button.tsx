"use client";

import { Search } from "lucide-react";
import { lazy, type ReactNode, Suspense, useEffect, useState, useSyncExternalStore } from "react";
import { Kbd } from "@/ui/kbd";

const Palette = lazy(async () => ({ default: (await import("./palette")).Palette }));

const never = () => (): void => undefined;
const shortcut = (): string => (/Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘K" : "Ctrl K");

export function PaletteButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const keys = useSyncExternalStore(never, shortcut, () => null);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "k" || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <>
      <button
        aria-label="Search"
        aria-keyshortcuts="Meta+K Control+K"
        onClick={() => setOpen(true)}
        className="flex h-8 items-center gap-2.5 rounded-md px-2 text-sm text-faint hover:text-ink md:border md:bg-surface md:pr-1.5 md:pl-[7px] md:shadow-control"
      >
        <Search />
        <span className="max-md:hidden">Search</span>
        {keys && <Kbd className="ml-auto max-md:hidden">{keys}</Kbd>}
      </button>
      {isOpen && (
        <Suspense>
          <Palette onClose={() => setOpen(false)} />
        </Suspense>
      )}
    </>
  );
}
