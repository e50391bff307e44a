"use client";

import { Search } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useState, useSyncExternalStore } from "react";
import { Kbd } from "@/ui/kbd";
import type * as PaletteCode from "./palette";

const never = () => (): void => undefined;
const shortcut = (): string => (/Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘K" : "Ctrl K");

export function PaletteButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [code, setCode] = useState<typeof PaletteCode>();
  const keys = useSyncExternalStore(never, shortcut, () => null);

  // Loaded at the first sign of being wanted, so that it is there to take the letters typed right after ⌘K.
  const load = useCallback(() => void import("./palette").then(setCode, () => setOpen(false)), []);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!event.metaKey && !event.ctrlKey) return;
      load();
      if (event.key !== "k") return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [load]);

  return (
    <>
      <button
        aria-label="Search"
        aria-keyshortcuts="Meta+K Control+K"
        onPointerEnter={load}
        onClick={() => {
          load();
          setOpen(true);
        }}
        className="flex h-8 items-center gap-2.5 rounded-md px-2 text-sm text-faint hover:text-ink md:border md:bg-surface md:pr-1.5 md:pl-[7px] md:shadow-control"
      >
        <Search />
        <span className="max-md:hidden">Search</span>
        {keys && <Kbd className="ml-auto max-md:hidden">{keys}</Kbd>}
      </button>
      {isOpen && code && <code.Palette onClose={() => setOpen(false)} />}
    </>
  );
}
