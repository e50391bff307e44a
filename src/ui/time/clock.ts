import { useSyncExternalStore } from "react";
import type { Zone } from "./format";

const TICK_MS = 10_000;

const never = () => (): void => undefined;

/** UTC on the server and while hydrating, so that both render alike; the reader's own zone after that. */
export function useZone(): Zone {
  return useSyncExternalStore<Zone>(
    never,
    () => "local",
    () => "utc",
  );
}

function onTick(listener: () => void): () => void {
  const timer = setInterval(listener, TICK_MS);
  return () => clearInterval(timer);
}

const currentTick = (): number => Math.ceil(Date.now() / TICK_MS) * TICK_MS;

/** The time, to ten seconds. It can differ between server and browser. */
export function useNow(): number {
  return useSyncExternalStore(onTick, currentTick, currentTick);
}
