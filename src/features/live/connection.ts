import { io, type Socket } from "socket.io-client";
import type { LiveEvents } from "@/core/live";
import { SECOND } from "@/core/time";

export type LiveSocket = Socket<LiveEvents>;

const RETRY_MS = 3 * SECOND;
/** An attempt that is accepted and then dropped, as by a proxy, ends only when it times out. */
const ATTEMPT_MS = 5 * SECOND;

export function createSocket(token?: string): LiveSocket {
  return io({
    auth: { token },
    transports: ["websocket"],
    autoConnect: false,
    reconnectionDelayMax: RETRY_MS,
    timeout: ATTEMPT_MS,
  });
}

/** Keeps `socket` connected for as long as the sign-in or the link lasts. Returns the way to stop. */
export function stayConnected(socket: LiveSocket, onSignedOut: () => void): () => void {
  let retry: ReturnType<typeof setTimeout> | undefined;

  function onRefused(error: Error & { data?: { code?: string } }): void {
    if (error.data?.code === "UNAUTHORIZED") onSignedOut();
    // socket.io tries again after a network fault, but not after a refusal, such as a database outage.
    else if (!socket.active) retry = setTimeout(() => socket.connect(), RETRY_MS);
  }
  function onDisconnect(reason: Socket.DisconnectReason): void {
    if (reason === "io server disconnect") onSignedOut();
  }

  socket.on("connect_error", onRefused).on("disconnect", onDisconnect).connect();
  return () => {
    clearTimeout(retry);
    socket.off("connect_error", onRefused).off("disconnect", onDisconnect).disconnect();
  };
}
