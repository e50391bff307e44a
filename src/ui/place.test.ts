import fc from "fast-check";
import { expect, test } from "vitest";
import { place } from "./place";

const PHONE = { width: 390, height: 700 };
const buttonAt = (left: number, top: number) => ({ left, top, right: left + 32, bottom: top + 32 });

test("a box takes the side that it asks for, unless only the other has room", () => {
  const box = { width: 200, height: 100 };
  const placement = { side: "below", align: "end" } as const;
  expect(place(buttonAt(300, 500), box, PHONE, placement)).toMatchObject({ left: 132, top: 538 });
  expect(place(buttonAt(300, 600), box, PHONE, placement)).toMatchObject({ left: 132, top: 494 });
});

test("a box of any height stays in the window, and clear of its anchor", () => {
  const anchors = fc.tuple(fc.nat(358), fc.nat(668)).map(([left, top]) => buttonAt(left, top));
  const boxes = fc.record({ width: fc.nat(374), height: fc.nat(2000) });
  const placements = fc.record({
    side: fc.constantFrom("above", "below"),
    align: fc.constantFrom("start", "center", "end"),
  });
  fc.assert(
    fc.property(anchors, boxes, placements, (anchor, box, placement) => {
      const { left, top, room } = place(anchor, box, PHONE, placement);
      const bottom = top + Math.min(box.height, room);
      expect(Math.min(left, top, PHONE.width - left - box.width, PHONE.height - bottom)).toBeGreaterThan(0);
      expect(top >= anchor.bottom || bottom <= anchor.top).toBe(true);
    }),
    { seed: 1 },
  );
});
