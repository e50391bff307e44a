import { setImmediate as nextTurn } from "node:timers/promises";
import { Refusal } from "@/core/refusal";
import type { Transaction } from "@/server/platform/db/database";
import type { Events } from "@/server/platform/events";
import type { OpenRequest } from "@/server/services/workload/admission";

/** So that one agent cannot take all the server's connections. */
const MOST_FOR_AN_AGENT = 2000;

/** The end of one question, or any reply to one agent. */
type Topic = { question_id: string } | { agent_name: string };

const keyOf = (topic: Topic): string =>
  "question_id" in topic ? `question ${topic.question_id}` : `agent ${topic.agent_name}`;

/** Wakes those who wait on any instance, once the transaction has committed. */
export function wakeWaiters({ events }: { events: Events }, tx: Transaction, topics: Topic[]): void {
  tx.afterCommit(() => events.emit("replied", topics.map(keyOf)));
}

interface Wait {
  agentName: string;
  topic: Topic;
  milliseconds: number;
  request: OpenRequest | undefined;
  /** Asked at the start, and again after each event that may have made it true. */
  hasCome(): Promise<boolean>;
}

export interface ReplyWaiters {
  /** Resolves when it has come, the time is up, the caller has gone or the server is stopping. */
  wait(wait: Wait): Promise<void>;
  count(): number;
  /** Ends every wait. Later ones are refused, or a client's loop would keep its connection from closing. */
  stop(): void;
}

/** A waiting call holds a timer and an entry here. It makes no query until something wakes it. */
export function createReplyWaiters(events: Events): ReplyWaiters {
  const byTopic = new Map<string, Set<() => void>>();
  const byAgent = new Map<string, number>();
  let isStopping = false;

  /** One a turn, so that reports are filed between a thousand of them. */
  async function wake(keys: string[]): Promise<void> {
    for (const waiter of keys.flatMap((key) => [...(byTopic.get(key) ?? [])])) {
      waiter();
      await nextTurn();
    }
  }
  const wakeAll = (): void => void wake([...byTopic.keys()]);
  events.on("replied", (keys) => void wake(keys));
  events.on("eventsMissed", wakeAll);

  function register(agentName: string, key: string, waiter: () => void): () => void {
    if (isStopping)
      throw new Refusal("SERVICE_UNAVAILABLE", "Debrief is stopping. Try again in a moment.", 1);
    const waiting = byAgent.get(agentName) ?? 0;
    if (waiting >= MOST_FOR_AN_AGENT)
      throw new Refusal(
        "TOO_MANY_REQUESTS",
        "Too many of this agent's calls are waiting. Wait in fewer at once.",
        5,
      );
    byAgent.set(agentName, waiting + 1);
    const waiters = (byTopic.get(key) ?? new Set()).add(waiter);
    byTopic.set(key, waiters);

    return () => {
      byAgent.set(agentName, (byAgent.get(agentName) ?? 1) - 1);
      waiters.delete(waiter);
      if (waiters.size === 0) byTopic.delete(key);
    };
  }

  async function wait({ agentName, topic, milliseconds, request, hasCome }: Wait): Promise<void> {
    let isOver = request?.hasEnded() ?? false;
    let resume = (): void => undefined;
    function end(): void {
      isOver = true;
      resume();
    }

    const unregister = register(agentName, keyOf(topic), () => resume());
    const timer = setTimeout(end, milliseconds);
    request?.onEnd(end);
    try {
      while (!isOver && !isStopping) {
        // Made before asking, so that an event that comes during the query is not missed.
        const woken = new Promise<void>((resolve) => (resume = resolve));
        if (await hasCome()) return;
        await woken;
      }
    } finally {
      clearTimeout(timer);
      unregister();
    }
  }

  return {
    wait,
    count: () => [...byAgent.values()].reduce((sum, each) => sum + each, 0),
    stop() {
      isStopping = true;
      wakeAll();
    },
  };
}
