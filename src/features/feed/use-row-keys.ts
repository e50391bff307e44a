import { type DOMAttributes, type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import { useHotkeys } from "@/ui/use-hotkeys";
import type { Rows } from "./rows";
import type { FeedState } from "./store";

interface Options {
  rows: Rows;
  shown: FeedState;
  openId: string | null;
  /** The open report's scrolling box. */
  report: RefObject<HTMLElement | null>;
}

/** Moves through the rows by keyboard, and keeps the focus from falling to the page. Returns the list's handlers. */
export function useRowKeys({ rows, shown, openId, report }: Options): DOMAttributes<HTMLElement> {
  const hasFocus = useRef(false);
  const staysInList = useRef(false);
  const openBefore = useRef<string>(null);

  // Opening or closing a report changes the list's width, and so where each row lies.
  useEffect(() => {
    const row = rows.withId(openId);
    if (row) rows.remember(row);
    row?.scrollIntoView({ block: "nearest" });
    // The keys that scroll act on what has focus.
    if (openId && !staysInList.current) report.current?.focus({ preventScroll: true });
    if (!openId && openBefore.current) rows.refocus();
    staysInList.current = false;
    openBefore.current = openId;
  }, [rows, openId, report]);

  useLayoutEffect(() => {
    if (hasFocus.current && document.activeElement === document.body) rows.refocus();
  }, [rows, shown]);

  function step(by: 1 | -1, keepsFocus = false): void {
    const all = rows.all();
    const from = rows.focused() ?? rows.withId(openId) ?? rows.current();
    const to = all[from ? all.indexOf(from) + by : 0];
    if (!to) return;
    rows.focus(to);
    if (!openId || to.dataset.report === openId) return;
    staysInList.current = keepsFocus;
    history.replaceState(null, "", to.href);
  }
  useHotkeys({ j: () => step(1), k: () => step(-1) });

  return {
    onKeyDown(event) {
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      step(event.key === "ArrowDown" ? 1 : -1, true);
    },
    onFocus({ target }) {
      hasFocus.current = true;
      // A run's own buttons count as its row.
      const row = target.closest("li")?.querySelector<HTMLAnchorElement>("a[data-report]");
      if (row) rows.remember(row);
    },
    onBlur: () => void (hasFocus.current = false),
  };
}
