import { useEffect, useEffectEvent } from "react";
import type { LiveEvents } from "@/core/live";
import { useLive } from "./provider";

type EventName = keyof LiveEvents;
type NoticeOf<Name extends EventName> = Parameters<LiveEvents[Name]>[0];

export const REPORT_EVENTS = ["agent_report", "agent_report_deleted"] as const;

/** Calls `listener` for every such event, at once. To ask the server for anything, use `useLiveRefresh`. */
export function useLiveEvent<Name extends EventName>(
  name: Name,
  listener: (notice: NoticeOf<Name>) => void,
): void {
  const { socket } = useLive();
  const onEvent = useEffectEvent(listener);
  useEffect(() => {
    function hear(heard: EventName, notice: NoticeOf<Name>): void {
      if (heard === name) onEvent(notice);
    }
    socket.onAny(hear);
    return () => void socket.offAny(hear);
  }, [socket, name]);
}

/** Calls `listener`, at once, whenever events may have been missed: on connecting, and when access changes. */
export function useMissedEvents(listener: () => void): void {
  const { socket } = useLive();
  const onMissed = useEffectEvent(listener);
  useEffect(() => {
    const hear = (): void => onMissed();
    socket.on("connect", hear).on("access_changed", hear);
    return () => void socket.off("connect", hear).off("access_changed", hear);
  }, [socket]);
}

/**
 * Calls `refresh` after any of the events that `matters` accepts, and whenever some may have been missed.
 * It runs at most once a second, never in a hidden tab, and not again until its promise has settled.
 */
export function useLiveRefresh<Name extends EventName>(
  names: readonly Name[],
  refresh: () => unknown,
  matters: (notice: NoticeOf<Name>) => boolean = () => true,
): void {
  const { socket, pacer } = useLive();
  const onDue = useEffectEvent(refresh);
  const isWanted = useEffectEvent(
    (name: EventName, notice: NoticeOf<Name>) =>
      name === "access_changed" || (names.includes(name as Name) && matters(notice)),
  );

  useEffect(() => {
    const task = (): unknown => onDue();
    const ask = (): void => pacer.ask(task);
    function hear(name: EventName, notice: NoticeOf<Name>): void {
      if (isWanted(name, notice)) ask();
    }
    socket.onAny(hear).on("connect", ask);
    return () => {
      socket.offAny(hear).off("connect", ask);
      pacer.forget(task);
    };
  }, [socket, pacer]);
}
