import { Semaphore } from "async-mutex";
import { LIMITS } from "@/core/limits";
import { Refusal } from "@/core/refusal";
import { MINUTE } from "@/core/time";
import { describeActor, type Actor } from "@/server/access/actor";
import { LARGE_BYTES } from "./run";

/** Text takes several times its size while it is parsed, so this keeps large requests well within a 512 MB heap. */
const BYTES_IN_FLIGHT = 2 * LIMITS.requestBytes + LIMITS.payloadBytes;
const WAITING_A_CALLER = 64;
const TIME_TO_FINISH = 2 * MINUTE;

/** The semaphore walks through all that is free at each release, so memory is counted in coarse units and not in bytes. */
const unitsOf = (bytes: number): number => Math.ceil(bytes / LARGE_BYTES);

/** A request that is being answered. */
export interface OpenRequest {
  hasEnded(): boolean;
  onEnd(listener: () => void): void;
  abort(): void;
}

/** Waits until this many bytes may be read into memory. They stay reserved until the request ends. */
export type ReserveMemory = (bytes: number) => Promise<void>;

export interface Admission {
  reserverFor(actor: Actor, request: OpenRequest): ReserveMemory;
}

/**
 * Large bodies and payloads take turns: one at a time for a caller, so that none can take all the memory,
 * and a bounded number of bytes for everyone. Small ones never wait.
 */
export function createAdmission(): Admission {
  const memory = new Semaphore(unitsOf(BYTES_IN_FLIGHT));
  const queues = new Map<string, { turn: Semaphore; length: number }>();

  async function admit(caller: string, bytes: number, request: OpenRequest): Promise<void> {
    const queue = queues.get(caller) ?? { turn: new Semaphore(1), length: 0 };
    if (queue.length >= WAITING_A_CALLER) {
      throw new Refusal(
        "TOO_MANY_REQUESTS",
        `${WAITING_A_CALLER} of your large requests are already waiting. Send fewer at once.`,
        5,
      );
    }
    queues.set(caller, queue);
    queue.length++;

    const [, endTurn] = await queue.turn.acquire();
    const [, freeMemory] = await memory.acquire(unitsOf(Math.min(bytes, LIMITS.requestBytes)));
    const overdue = setTimeout(() => request.abort(), TIME_TO_FINISH);
    function release(): void {
      clearTimeout(overdue);
      freeMemory();
      endTurn();
      if (--queue.length === 0) queues.delete(caller);
    }

    if (!request.hasEnded()) return request.onEnd(release);
    release();
    throw new Refusal("BAD_REQUEST", "The request was abandoned while it waited.");
  }

  return {
    reserverFor(actor, request) {
      let admitted: Promise<void> | undefined;
      return async (bytes) => {
        if (bytes >= LARGE_BYTES) await (admitted ??= admit(describeActor(actor), bytes, request));
      };
    },
  };
}
