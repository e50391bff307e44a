import type { Writable } from "node:stream";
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

/** The semaphore walks through all that is free at each release, so room is counted in coarse units and not in bytes. */
const unitsOf = (bytes: number): number => Math.ceil(bytes / LARGE_BYTES);

/** Whatever stays open for as long as a request is being answered. */
export type Exchange = Pick<Writable, "once" | "destroy" | "closed">;

/** Waits until there is room to bring this many bytes into memory. The room is kept until the request ends. */
export type ReserveMemory = (bytes: number) => Promise<void>;

export interface Admission {
  reserverFor(actor: Actor, exchange: Exchange): ReserveMemory;
}

/**
 * Large bodies and payloads take turns: one at a time for a caller, so that none can take all the room,
 * and a bounded number of bytes for everyone. Small ones never wait.
 */
export function createAdmission(): Admission {
  const room = new Semaphore(unitsOf(BYTES_IN_FLIGHT));
  const lines = new Map<string, { turn: Semaphore; length: number }>();

  async function admit(caller: string, bytes: number, exchange: Exchange): Promise<void> {
    const line = lines.get(caller) ?? { turn: new Semaphore(1), length: 0 };
    if (line.length >= WAITING_A_CALLER) {
      throw new Refusal(
        "TOO_MANY_REQUESTS",
        `${WAITING_A_CALLER} of your large requests are already waiting. Send fewer at once.`,
        5,
      );
    }
    lines.set(caller, line);
    line.length++;

    const [, endTurn] = await line.turn.acquire();
    const [, leaveRoom] = await room.acquire(unitsOf(Math.min(bytes, LIMITS.requestBytes)));
    const overdue = setTimeout(() => exchange.destroy(), TIME_TO_FINISH);
    function release(): void {
      clearTimeout(overdue);
      leaveRoom();
      endTurn();
      if (--line.length === 0) lines.delete(caller);
    }

    if (!exchange.closed) return void exchange.once("close", release);
    release();
    throw new Refusal("BAD_REQUEST", "The request was abandoned while it waited.");
  }

  return {
    reserverFor(actor, exchange) {
      let admitted: Promise<void> | undefined;
      return async (bytes) => {
        if (bytes >= LARGE_BYTES) await (admitted ??= admit(describeActor(actor), bytes, exchange));
      };
    },
  };
}
