"use client";

import clsx from "clsx";
import { Check, CloudOff, Maximize, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { formatNumber } from "@/core/values/format";
import { IconButton } from "@/ui/icon-button";
import { DateTime } from "@/ui/time/date-time";
import { useWall } from "./use-wall";
import { WallTile } from "./wall-tile";

const STATUS =
  "flex items-center gap-[0.5em] rounded-[0.4em] px-[0.7em] py-[0.35em] font-medium [&_svg]:size-[1.1em]!";

export function Wall(): ReactNode {
  const { wall, heardAt, isOutOfTouch } = useWall();
  const numbers = wall?.numbers ?? [];
  // Up to three share a row, eight two rows, and fifteen three.
  const rows = Math.max(1, Math.floor(Math.sqrt(numbers.length)));
  const columns = {
    "--landscape": Math.ceil(numbers.length / rows),
    // Up to three share a column, and twelve two columns.
    "--portrait": Math.ceil(Math.sqrt(numbers.length / 3)),
  };

  return (
    <main className="group flex h-dvh flex-col gap-[2vmin] bg-canvas p-[3vmin] text-[4vmin] leading-tight">
      <h1 className="sr-only">Wall</h1>
      <header className="flex min-h-[2em] items-center justify-between">
        <div role="status">
          {isOutOfTouch ? (
            <p className={clsx(STATUS, "bg-danger-solid text-white")}>
              <CloudOff />
              <span>
                Out of touch{heardAt > 0 && " since "}
                {heardAt > 0 && <DateTime at={new Date(heardAt).toISOString()} />}
              </span>
            </p>
          ) : (
            wall && <Attention count={wall.attention} />
          )}
        </div>
        <IconButton
          label="Full screen"
          className="[:fullscreen_&]:hidden"
          onClick={() => document.documentElement.requestFullscreen()}
        >
          <Maximize />
        </IconButton>
      </header>
      {wall && numbers.length === 0 ? (
        <p className="m-auto max-w-[24em] text-center text-muted">
          No numbers yet. Whoever made this link can add some under My numbers.
        </p>
      ) : (
        <ul
          style={columns as object}
          className={clsx(
            "flex min-h-0 flex-1 flex-wrap gap-[2vmin] portrait:[--across:var(--portrait)] landscape:[--across:var(--landscape)]",
            isOutOfTouch && "opacity-60 grayscale",
          )}
        >
          {numbers.map((number) => (
            <WallTile key={number.id} number={number} />
          ))}
        </ul>
      )}
    </main>
  );
}

function Attention({ count }: { count: number }): ReactNode {
  if (count === 0)
    return (
      <p className={clsx(STATUS, "text-muted")}>
        <Check className="text-ok" /> Nothing needs attention
      </p>
    );
  return (
    <p className={clsx(STATUS, "bg-warning-soft text-warning")}>
      <TriangleAlert /> {formatNumber(count)} {count === 1 ? "item needs" : "items need"} attention
    </p>
  );
}
