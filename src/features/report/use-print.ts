import { useIsFetching } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { flushSync } from "react-dom";

/** Long enough for a menu to close, and for pages that have arrived to be drawn. */
const SETTLE_MS = 100;
const STAY_MS = 750;

/**
 * Whether to lay out for paper. `print` and Ctrl+P first wait for the rows that the screen had not loaded;
 * printing from the browser's own menu cannot wait, and gets those that are here.
 */
export function usePrint(): { printing: boolean; print: () => void } {
  const [phase, setPhase] = useState<"screen" | "loading" | "paper">("screen");
  const fetching = useIsFetching({ predicate: () => phase === "loading" });

  useEffect(() => {
    if (phase !== "loading" || fetching > 0) return;
    const timer = setTimeout(() => window.print(), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [phase, fetching]);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
      event.preventDefault();
      setPhase("loading");
    }
    addEventListener("keydown", onKeyDown, { signal });
    addEventListener("beforeprint", () => flushSync(() => setPhase("paper")), { signal });
    addEventListener("afterprint", () => setPhase("screen"), { signal });
    return () => listening.abort();
  }, []);

  return { printing: phase !== "screen", print: () => setPhase("loading") };
}

/** Whether the reader has stayed long enough to load a report for printing. In the feed, many are only passed through. */
export function useHasStayed(): boolean {
  const [hasStayed, setStayed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setStayed(true), STAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return hasStayed;
}
