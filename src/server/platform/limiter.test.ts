import { expect, test } from "vitest";
import { stoppedClock } from "#test/clock";
import { serve } from "#test/server";
import { DAY, MINUTE } from "@/core/time";
import { createLimiter } from "./limiter";

async function instances(count: number) {
  const clock = stoppedClock();
  const { db } = (await serve()).ctx;
  return { clock, limiters: Array.from({ length: count }, () => createLimiter(db, clock)) };
}

test("instances that draw ahead never pass the limit together, and start afresh with the window", async () => {
  const { clock, limiters } = await instances(3);
  const limit = { key: "test", points: 1000, duration: MINUTE, ahead: 10 };
  // Each is asked for more than the limit, so that none is left with what it drew ahead.
  async function granted(tries: number) {
    const outcomes = await Promise.all(
      Array.from({ length: tries }, (_, index) => limiters[index % 3].take([limit])),
    );
    return outcomes.filter((exceeded) => !exceeded).length;
  }

  expect(await granted(3300)).toBe(1000);
  clock.advance(MINUTE - 1);
  expect(await limiters[0].take([limit])).toEqual({ limit, wait: 1 });
  clock.advance(2);
  expect(await granted(3300)).toBe(1000);
});

test("a use that one limit refuses takes nothing from the others", async () => {
  const [limiter] = (await instances(1)).limiters;
  const wide = { key: "wide", points: 10, duration: MINUTE };
  const narrow = { key: "narrow", points: 3, duration: MINUTE };

  expect(await limiter.take([wide, narrow], 2)).toBeUndefined();
  expect(await limiter.take([wide, narrow], 2)).toMatchObject({ limit: narrow });
  expect([await limiter.used(wide), await limiter.used(narrow)]).toEqual([2, 2]);
});

test("a window that opened while the clock was ahead ends when the clock is put right", async () => {
  const { clock, limiters } = await instances(1);
  const limit = { key: "test", points: 1, duration: MINUTE };
  clock.advance(DAY);
  await limiters[0].take([limit]);
  clock.advance(-DAY);

  expect(await limiters[0].take([limit])).toBeUndefined();
});
