import type { IncomingHttpHeaders, Server as HttpServer } from "node:http";
import { Server, type Socket } from "socket.io";
import type { LiveEvents, Notices } from "@/core/live";
import { Refusal } from "@/core/refusal";
import { SECOND } from "@/core/time";
import { isVisible, type VisibleAgents } from "@/server/access/access";
import { hasExpired, type Actor } from "@/server/access/actor";
import { assertSignedIn, visibilityKey } from "@/server/access/policy";
import { toRefusal } from "@/server/api/refusals";
import { chargeVisitor } from "@/server/auth/public-links/rate-limit";
import type { Runtime } from "@/server/services/runtime";

const MOST_UNSENT = 10_000;
/** Open pages on one instance, so that visitors cannot take the connections that others need. */
const VISITOR_SOCKETS = { perLink: 50, inAll: 250 };

interface Viewer {
  actor: Actor;
  /** Sockets that may read the same agents share a room, so each event is encoded once. A link has its own. */
  room: string;
  visible: VisibleAgents;
}

type Listener = Socket<object, LiveEvents, object, Viewer>;

export interface Sockets {
  count(): number;
  close(): void;
}

function credentialOf({ handshake: { auth, headers } }: Listener): IncomingHttpHeaders {
  return typeof auth.token === "string" ? { authorization: `Bearer ${auth.token}` } : headers;
}

function isSameVisibility(a: VisibleAgents, b: VisibleAgents): boolean {
  return a === b || (a !== null && a.size === b?.size && [...a].every((name) => b.has(name)));
}

/** A socket that never reads would keep every event in memory. One that is only slow reconnects and catches up. */
function closeWhenStalled({ conn }: Listener): void {
  let unsent = 0;
  conn.on("drain", () => (unsent = 0));
  conn.on("packetCreate", () => ++unsent === MOST_UNSENT && conn.close(true));
}

export function attachSockets(runtime: Runtime, server: HttpServer): Sockets {
  const { access, auth, clock, events, log } = runtime;
  const io = new Server<object, LiveEvents, object, Viewer>(server, {
    serveClient: false,
    destroyUpgrade: false,
    maxHttpBufferSize: 4096,
    // `j` asks for JSONP. A script tag on any page could read that, and over plain HTTP it sends no sign of its origin.
    allowRequest: ({ url = "" }, decide) =>
      decide(null, !new URL(url, "http://debrief").searchParams.has("j")),
  });
  const { sockets, adapter } = io.sockets;

  // One thing at a time, so that events keep their order and none overtakes a loss of access.
  let queue = Promise.resolve();
  const enqueue = (work: () => Promise<void> | void): void => {
    queue = queue.then(work).catch((err: unknown) => log.error({ err }, "could not update sockets"));
  };

  async function identify(socket: Listener): Promise<Viewer> {
    const actor = await auth.authenticate(credentialOf(socket));
    assertSignedIn(actor);
    const room = actor.kind === "visitor" ? actor.linkId : visibilityKey(actor);
    return { actor, room, visible: await access.visibleAgentsOf(actor) };
  }

  const visitorRooms = new Map<Listener["conn"], string>();

  async function admit(socket: Listener): Promise<void> {
    const { actor, room } = (socket.data = await identify(socket));
    if (actor.kind !== "visitor") return;
    await chargeVisitor(runtime, actor);
    const { conn } = socket;
    const ofLink = [...visitorRooms.values()].filter((each) => each === room).length;
    if (ofLink >= VISITOR_SOCKETS.perLink || visitorRooms.size >= VISITOR_SOCKETS.inAll)
      throw new Refusal("TOO_MANY_REQUESTS", "This link is open on too many screens. Close some.");
    if (conn.readyState !== "open") return;
    visitorRooms.set(conn, room);
    conn.once("close", () => visitorRooms.delete(conn));
  }

  const viewerByRoom = new Map<string, Viewer>();
  adapter.on("delete-room", (room: string) => viewerByRoom.delete(room));
  const changedWalls = new Set<string>();

  async function joinRoom(socket: Listener, viewer: Viewer): Promise<void> {
    if (!socket.connected) return;
    const before = socket.data;
    socket.data = viewer;
    if (before.room !== viewer.room) await socket.leave(before.room);
    await socket.join(viewer.room);
    viewerByRoom.set(viewer.room, viewer);
    if (!isSameVisibility(before.visible, viewer.visible)) socket.emit("access_changed");
  }

  async function recheck(socket: Listener): Promise<void> {
    try {
      await joinRoom(socket, await identify(socket));
    } catch (error) {
      // A client reconnects by itself after its transport closes, but not after it is told to leave.
      if (toRefusal(error, log).code === "UNAUTHORIZED") socket.disconnect(true);
      else socket.conn.close();
    }
  }

  let isRecheckQueued = false;
  function recheckAll(): void {
    if (isRecheckQueued) return;
    isRecheckQueued = true;
    enqueue(async () => {
      isRecheckQueued = false;
      const seeingAll = [...sockets.values()].filter(({ data }) => data.visible === null);
      await Promise.all([...sockets.values()].map(recheck));
      // An admin has no list of visible agents, so `recheck` does not notice when one is added or deleted.
      for (const socket of seeingAll) if (socket.data.visible === null) socket.emit("access_changed");
    });
  }

  function broadcast(name: keyof Notices, notices: Notices[keyof Notices][]): void {
    if (sockets.size === 0) return;
    enqueue(() => {
      for (const notice of notices) {
        const rooms: string[] = [];
        for (const { actor, room, visible } of viewerByRoom.values()) {
          if (!isVisible(visible, notice.agent_name)) continue;
          // A notice names its agent and report, so a visitor hears only that something changed.
          if (actor.kind === "visitor") changedWalls.add(room);
          else rooms.push(room);
        }
        // No rooms at all would mean everyone.
        if (rooms.length > 0) io.to(rooms).emit(name, notice as never);
      }
    });
  }

  io.use((socket, next) => {
    admit(socket).then(
      () => next(),
      (error: unknown) => {
        const { code, message } = toRefusal(error, log);
        next(Object.assign(new Error(message), { data: { code } }));
      },
    );
  });
  io.on("connection", (socket) => {
    closeWhenStalled(socket);
    // Access may have changed while it was connecting.
    enqueue(() => recheck(socket));
  });

  events.on("accessChanged", recheckAll);
  // Clients reconnect by themselves, and then read what they have missed.
  events.on("eventsMissed", () => sockets.forEach((socket) => socket.conn.close()));
  events.on("notices", broadcast);
  events.on("webhookChanged", (userId) => {
    for (const socket of sockets.values()) {
      const { actor } = socket.data;
      if (actor.kind === "person" && actor.userId === userId) socket.emit("webhook_changed");
    }
  });
  events.on("connectionChanged", (userId, agentName) => {
    for (const socket of sockets.values()) {
      const { actor, visible } = socket.data;
      if (actor.kind !== "person") continue;
      if (actor.userId === userId || (agentName && isVisible(visible, agentName)))
        socket.emit("connection_changed");
    }
  });
  const timer = setInterval(() => {
    for (const room of changedWalls) io.to(room).emit("wall_changed");
    changedWalls.clear();
    // A sign-in, a token or a link can also simply run out.
    for (const socket of sockets.values())
      if (hasExpired(socket.data.actor, clock)) enqueue(() => recheck(socket));
  }, SECOND);

  return {
    count: () => sockets.size,
    close() {
      clearInterval(timer);
      io.engine.close();
    },
  };
}
