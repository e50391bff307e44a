import { Semaphore } from "async-mutex";
import { LIMITS } from "@/core/limits";
import { Refusal } from "@/core/refusal";
import { MINUTE } from "@/core/time";
import { describeActor, type Actor } from "@/server/access/actor";
import { LARGE_BYTES } from "./run";

/** Text takes several times its size while it is parsed, so this keeps large requests well within a 512 MB heap. */
const BYTES_IN_FLIGHT = 2 * LIMITS.requestBytes + LIMITS.payloadBytes;
/** Bodies that are still arriving lie outside the heap, and take only their own size. */
const BYTES_ARRIVING = 4 * LIMITS.requestBytes;
/** How much of that the visitors of public links may hold between them. */
const BYTES_OF_VISITORS = 2 * LIMITS.payloadBytes;
const MOST_WAITING_PER_CALLER = 64;
const TIME_TO_FINISH = 2 * MINUTE;

/** The semaphore walks through all that is free at each release, so memory is counted in coarse units and not in bytes. */
const unitsOf = (bytes: number): number => Math.ceil(bytes / LARGE_BYTES);

/** A request that is being answered. */
export interface OpenRequest {
  hasEnded(): boolean;
  onEnd(listener: () => void): void;
  abort(): void;
}

/** One request's share of memory. What it reserves stays reserved until the request ends. */
export interface Reservations {
  /** Waits until this many bytes may be worked on. */
  reserveMemory(bytes: number): Promise<void>;
  /** Waits until a body may go on arriving, given how much of it has come and the most that it can be. */
  reserveUpload(received: number, most: number): Promise<void>;
}

export interface Admission {
  reservationsFor(actor: Actor, request: OpenRequest): Reservations;
}

/**
 * Large bodies and payloads take turns: one at a time for a caller, so that none can take all the memory,
 * and a bounded number of bytes for everyone. Small ones never wait. A body that is arriving counts only for
 * the bytes that have come, so a slow sender keeps no one else waiting.
 */
export function createAdmission(): Admission {
  const memory = new Semaphore(unitsOf(BYTES_IN_FLIGHT));
  const visitorsMemory = new Semaphore(unitsOf(BYTES_OF_VISITORS));
  const queues = new Map<string, { turn: Semaphore; length: number }>();
  let arriving = 0;

  async function takeTurn(caller: string): Promise<() => void> {
    const queue = queues.get(caller) ?? { turn: new Semaphore(1), length: 0 };
    if (queue.length >= MOST_WAITING_PER_CALLER) {
      throw new Refusal(
        "TOO_MANY_REQUESTS",
        `${MOST_WAITING_PER_CALLER} of your large requests are already waiting. Send fewer at once.`,
        5,
      );
    }
    queues.set(caller, queue);
    queue.length++;
    const [, endTurn] = await queue.turn.acquire();
    return () => {
      endTurn();
      if (--queue.length === 0) queues.delete(caller);
    };
  }

  function reservationsFor(actor: Actor, request: OpenRequest): Reservations {
    let turn: Promise<void> | undefined;
    let reserved: Promise<void> | undefined;
    let overdue: NodeJS.Timeout | undefined;
    let counted = 0;

    function keepUntilEnd(release: () => void): void {
      if (!request.hasEnded()) return request.onEnd(release);
      release();
      throw new Refusal("BAD_REQUEST", "The request was abandoned while it waited.");
    }
    function countArrived(bytes: number): void {
      arriving += bytes - counted;
      counted = bytes;
    }
    const startClock = (): void => void (overdue = setTimeout(() => request.abort(), TIME_TO_FINISH));

    const waitForTurn = (): Promise<void> =>
      (turn ??= takeTurn(describeActor(actor)).then((endTurn) => {
        startClock();
        keepUntilEnd(() => {
          clearTimeout(overdue);
          countArrived(0);
          endTurn();
        });
      }));

    async function take(from: Semaphore, bytes: number): Promise<void> {
      const [, free] = await from.acquire(unitsOf(bytes));
      keepUntilEnd(free);
    }

    async function reserve(bytes: number): Promise<void> {
      await waitForTurn();
      // Time spent waiting for others does not count towards the time limit.
      clearTimeout(overdue);
      if (actor.kind === "visitor") await take(visitorsMemory, Math.min(bytes, BYTES_OF_VISITORS));
      await take(memory, Math.min(bytes, LIMITS.requestBytes));
      countArrived(0);
      startClock();
    }

    return {
      async reserveMemory(bytes) {
        if (bytes >= LARGE_BYTES) await (reserved ??= reserve(bytes));
      },
      async reserveUpload(received, most) {
        await waitForTurn();
        if (request.hasEnded()) return;
        // A body that does not fit reserves its whole size instead. If it waited for room here, half-read bodies could
        // wait for each other for ever.
        if (reserved || arriving - counted + received > BYTES_ARRIVING) await (reserved ??= reserve(most));
        else countArrived(received);
      },
    };
  }

  return { reservationsFor };
}
