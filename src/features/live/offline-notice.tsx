"use client";

import { CloudOff } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { SECOND } from "@/core/time";
import { useLive } from "./provider";

/** A connection that is back within this time is not worth a word. */
const GRACE_MS = 2 * SECOND;

export function OfflineNotice(): ReactNode {
  const { socket } = useLive();
  const [isOffline, setOffline] = useState(false);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function onLost(): void {
      timer ??= setTimeout(() => setOffline(true), GRACE_MS);
    }
    function onBack(): void {
      clearTimeout(timer);
      timer = undefined;
      setOffline(false);
    }
    socket.on("disconnect", onLost).on("connect_error", onLost).on("connect", onBack);
    return () => {
      clearTimeout(timer);
      socket.off("disconnect", onLost).off("connect_error", onLost).off("connect", onBack);
    };
  }, [socket]);

  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-18 z-30 flex justify-center md:bottom-5 print:hidden"
    >
      {isOffline && (
        <p className="flex animate-appear items-center gap-2 rounded-full bg-ink px-3.5 py-1.5 text-sm text-surface shadow-overlay">
          <CloudOff />
          Offline. This page catches up once it reconnects.
        </p>
      )}
    </div>
  );
}
