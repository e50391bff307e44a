import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@/core/time";
import { ignoreLoss, throwNamingOutage } from "@/server/platform/db/postgres/connection";
import type { ConnectionSettings } from "@/server/platform/db/postgres/url";
import type { Events } from "@/server/platform/events";
import type { Log } from "@/server/platform/log";
import { openChannel, type Channel } from "./channel";

const CHECK_PEERS_EVERY = SECOND;
const RECONNECT_AFTER = SECOND / 2;

type Emitted = [name: string, ...values: unknown[]];

interface Message {
  events: Emitted[];
  /** The sender is shutting down cleanly, and will send nothing more. */
  isLast: boolean;
}

class RelayedEvents extends EventEmitter {
  constructor(private readonly forward: (emitted: Emitted) => void) {
    super();
  }
  override emit(...emitted: Emitted): boolean {
    this.forward(emitted);
    return this.emitHere(...emitted);
  }
  emitHere(...emitted: Emitted): boolean {
    return super.emit(...emitted);
  }
}

export interface Relay {
  events: Events;
  close(): Promise<void>;
}

/**
 * Events that every instance hears. Nothing is sent twice. Instead `eventsMissed` is raised wherever one may have
 * been lost: here after our connection broke, and everywhere else when an instance disappears without its final message.
 */
export async function openRelay(settings: ConnectionSettings, log: Log): Promise<Relay> {
  const outbox: Emitted[] = [];
  /** The other instances, and whether each has sent its final message. */
  const peers = new Map<number, boolean>();
  let isClosing = false;
  let wake: (() => void) | undefined;

  const events = new RelayedEvents((emitted) => {
    outbox.push(emitted);
    wake?.();
  });

  function receive(text: string, sender: number): void {
    try {
      const message = JSON.parse(text) as Message;
      peers.set(sender, message.isLast);
      for (const emitted of message.events) events.emitHere(...emitted);
    } catch (err) {
      log.error({ err }, "could not pass on another instance's events");
    }
  }

  function idle(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      wake = () => resolve(clearTimeout(timer));
    });
  }

  async function checkPeers(channel: Channel): Promise<void> {
    const expected = [...peers.keys()];
    const present = await channel.members();
    const gone = expected.filter((id) => !present.includes(id));
    if (gone.some((id) => !peers.get(id))) events.emitHere("eventsMissed");
    for (const id of gone) peers.delete(id);
    for (const id of present) if (!peers.has(id)) peers.set(id, false);
  }

  /** Sends until we close, and throws if the connection breaks. `checkPeers` is what notices a break while nothing is sent. */
  async function serve(channel: Channel): Promise<void> {
    peers.clear();
    // Even with no events, the first message makes us known.
    const send = (isLast = false): Promise<void> =>
      channel.send(JSON.stringify({ events: outbox.splice(0), isLast }));
    await send();

    for (let nextCheck = 0; !isClosing;) {
      if (performance.now() >= nextCheck) {
        await checkPeers(channel);
        nextCheck = performance.now() + CHECK_PEERS_EVERY;
      } else if (outbox.length > 0) await send();
      else await idle(nextCheck - performance.now());
    }
    await send(true);
  }

  async function reconnect(): Promise<Channel | undefined> {
    while (!isClosing) {
      await sleep(RECONNECT_AFTER);
      // The others caught up when we disappeared. They must do so again for what has happened here since.
      if (outbox.length > 0) outbox.splice(0, outbox.length, ["eventsMissed"]);
      const channel = await openChannel(settings, receive).catch(ignoreLoss);
      if (!channel) continue;

      log.info("live updates between instances are back");
      events.emitHere("eventsMissed");
      return channel;
    }
    return undefined;
  }

  async function run(first: Channel): Promise<void> {
    for (let channel: Channel | undefined = first; channel; channel = await reconnect()) {
      await serve(channel).catch((err: unknown) => log.warn({ err }, "lost the connection for live updates"));
      await channel.close();
    }
  }

  const running = run(await openChannel(settings, receive).catch(throwNamingOutage));
  return {
    events: events as unknown as Events,
    async close() {
      isClosing = true;
      wake?.();
      await running;
    },
  };
}
