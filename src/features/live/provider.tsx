"use client";

import { type Query, useQueryClient } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { signInPath } from "@/features/sign-in/paths";
import { createSocket, type LiveSocket, stayConnected } from "./connection";
import { createPacer, type Pacer } from "./pacer";

interface Live {
  socket: LiveSocket;
  pacer: Pacer;
}

const LiveContext = createContext<Live | null>(null);

export function useLive(): Live {
  const live = use(LiveContext);
  if (!live) throw new Error("Live updates need a <LiveProvider> above them.");
  return live;
}

/** A full load, so that nothing the person could read stays in memory. */
function leave(): void {
  location.replace(signInPath(location.pathname + location.search));
}

/** No event changes a report's view. */
const mayChange = ({ queryKey }: Query): boolean => queryKey.flat()[0] !== "views";

interface LiveProviderProps {
  /** A public link's token, to listen with in place of the browser's sign-in. */
  token?: string;
  /** Called when the credential stops working. It must keep its identity between renders. */
  onEnded?: () => void;
  children: ReactNode;
}

/** The page's one socket. */
export function LiveProvider({ token, onEnded = leave, children }: LiveProviderProps): ReactNode {
  const [live] = useState(() => ({ socket: createSocket(token), pacer: createPacer() }));
  const { socket, pacer } = live;
  const queries = useQueryClient();

  useEffect(() => stayConnected(socket, onEnded), [socket, onEnded]);

  useEffect(() => {
    const onVisibility = (): void => pacer.setPaused(document.hidden);
    onVisibility();
    document.addEventListener("visibilitychange", onVisibility);
    return () => document.removeEventListener("visibilitychange", onVisibility);
  }, [pacer]);

  // No one listens for a page that was left, so what it loaded is asked for again on return.
  useEffect(() => {
    const expire = (): unknown => queries.invalidateQueries({ type: "inactive", predicate: mayChange });
    const onEvent = (): void => pacer.ask(expire);
    socket.onAny(onEvent).on("connect", onEvent);
    return () => void socket.offAny(onEvent).off("connect", onEvent);
  }, [socket, pacer, queries]);

  return <LiveContext value={live}>{children}</LiveContext>;
}
