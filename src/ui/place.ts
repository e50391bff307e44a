/** Pixels between a box and its anchor, and between it and the window's edge. */
const GAP = 6;
const MARGIN = 8;

export interface Placement {
  /** The other side is taken if the box does not fit on this one, and has more room there. */
  side: "above" | "below";
  align: "start" | "center" | "end";
}

interface Size {
  width: number;
  height: number;
}

/** Where a box goes beside its anchor, and the most height that it has room for. */
export function place(
  anchor: { top: number; right: number; bottom: number; left: number },
  box: Size,
  window: Size,
  { side, align }: Placement,
): { left: number; top: number; room: number } {
  const rooms = { above: anchor.top - GAP - MARGIN, below: window.height - anchor.bottom - GAP - MARGIN };
  const roomier = rooms.above > rooms.below ? "above" : "below";
  const taken = box.height <= rooms[side] ? side : roomier;
  const room = rooms[taken];

  const lefts = {
    start: anchor.left,
    center: (anchor.left + anchor.right - box.width) / 2,
    end: anchor.right - box.width,
  };
  return {
    left: Math.round(Math.max(MARGIN, Math.min(lefts[align], window.width - MARGIN - box.width))),
    top: Math.round(taken === "below" ? anchor.bottom + GAP : anchor.top - GAP - Math.min(box.height, room)),
    room,
  };
}
