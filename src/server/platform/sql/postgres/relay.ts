import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "@/core/time";
import type { Events } from "@/server/platform/events";
import type { Log } from "@/server/platform/log";
import { openChannel, type Channel } from "./channel";
import { ignoreLoss, throwNamingOutage } from "./connection";

const ROLL_CALL_EVERY = SECOND;
const RECONNECT_AFTER = SECOND / 2;

type Emitted = [name: string, ...values: unknown[]];

interface Message {
  events: Emitted[];
  /** The sender is stopping in good order, and has nothing left to tell. */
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
 * been lost: here after our connection broke, and everywhere else when an instance vanishes without a last word.
 */
export async function openRelay(url: string, log: Log): Promise<Relay> {
  const outbox: Emitted[] = [];
  const leaving = new Set<number>();
  let isClosing = false;
  let wake: (() => void) | undefined;

  const events = new RelayedEvents((emitted) => {
    outbox.push(emitted);
    wake?.();
  });

  function receive(text: string, sender: number): void {
    try {
      const message = JSON.parse(text) as Message;
      if (message.isLast) leaving.add(sender);
      for (const emitted of message.events) events.emitHere(...emitted);
    } catch (err) {
      log.error({ err }, "could not pass on another instance's events");
    }
  }

  function idle(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ROLL_CALL_EVERY);
      wake = () => resolve(clearTimeout(timer));
    });
  }

  /** Sends until we close, and throws if the connection breaks. The roll call is also what shows that it has. */
  async function serve(channel: Channel): Promise<void> {
    let members = await channel.members();
    let calledAt = performance.now();
    while (!isClosing) {
      if (outbox.length > 0) await channel.send(JSON.stringify({ events: outbox.splice(0), isLast: false }));
      else await idle();
      if (performance.now() - calledAt < ROLL_CALL_EVERY / 2) continue;

      const present = await channel.members();
      const vanished = members.filter((id) => !present.includes(id) && !leaving.has(id));
      if (vanished.length > 0) events.emitHere("eventsMissed");
      for (const id of leaving) if (!present.includes(id)) leaving.delete(id);
      [members, calledAt] = [present, performance.now()];
    }
    await channel.send(JSON.stringify({ events: outbox.splice(0), isLast: true }));
  }

  async function reconnect(): Promise<Channel | undefined> {
    while (!isClosing) {
      await sleep(RECONNECT_AFTER);
      // What piles up meanwhile is told in one word.
      if (outbox.length > 0) outbox.splice(0, outbox.length, ["eventsMissed"]);
      const channel = await openChannel(url, receive).catch(ignoreLoss);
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

  const running = run(await openChannel(url, receive).catch(throwNamingOutage));
  return {
    events: events as unknown as Events,
    async close() {
      isClosing = true;
      wake?.();
      await running;
    },
  };
}
