import { io } from "socket.io-client";
import type { ClientOptions } from "./api";

/** How long to wait with no news before looking anyway: with a socket, and where none can be opened. */
const POLL_WITH_SOCKET_MS = 30_000;
const POLL_MS = 2000;

export interface ChangeNotifier {
  /** Resolves when there may be something new since it last resolved, or once closed. */
  changed(): Promise<void>;
  close(): void;
}

/** A socket that only says when to look. It carries no reports, so nothing is lost while it is down. */
export function openChangeNotifier({ url, key }: ClientOptions): ChangeNotifier {
  let hasChanged = false;
  let wake = (): void => undefined;
  const noteChange = (): void => {
    hasChanged = true;
    wake();
  };

  const socket = io(new URL(url).origin, { transports: ["websocket"], auth: { token: key }, forceNew: true });
  for (const event of ["connect", "disconnect", "agent_report", "access_changed"])
    socket.on(event, noteChange);

  return {
    async changed() {
      // After the server turns it away, a socket does not try again by itself.
      if (!hasChanged && !socket.active) socket.connect();
      if (!hasChanged) {
        const timer = setTimeout(noteChange, socket.connected ? POLL_WITH_SOCKET_MS : POLL_MS);
        await new Promise<void>((resolve) => (wake = resolve));
        clearTimeout(timer);
      }
      hasChanged = false;
    },
    close() {
      socket.close();
      noteChange();
    },
  };
}
