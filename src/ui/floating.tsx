"use client";

import clsx from "clsx";
import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { type Placement, place } from "./place";

interface FloatingProps extends Partial<Placement>, Omit<ComponentProps<"div">, "ref"> {
  anchor: HTMLElement;
}

/** A box that lies over the page, and stays beside its anchor and within the window. */
export function Floating({
  anchor,
  side = "below",
  align = "center",
  className,
  ...props
}: FloatingProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const follow = (): void => {
      const { clientWidth: width, clientHeight: height } = document.documentElement;
      const size = { width: box.offsetWidth, height: box.scrollHeight + 2 * box.clientTop };
      const at = place(anchor.getBoundingClientRect(), size, { width, height }, { side, align });
      Object.assign(box.style, { left: `${at.left}px`, top: `${at.top}px`, maxHeight: `${at.room}px` });
    };
    follow();
    // The page may move the anchor without scrolling, as when a report arrives above it.
    let frame = requestAnimationFrame(function again() {
      follow();
      frame = requestAnimationFrame(again);
    });
    return () => cancelAnimationFrame(frame);
  }, [anchor, side, align]);

  return createPortal(
    <div
      ref={ref}
      data-floating
      className={clsx("fixed top-0 left-0 z-50 w-max print:hidden", className)}
      {...props}
    />,
    // A dialog keeps focus and clicks from whatever is outside it.
    anchor.closest("[role=dialog], [role=alertdialog]") ?? document.body,
  );
}
