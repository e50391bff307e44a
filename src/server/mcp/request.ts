import { Readable } from "node:stream";
import type { OpenRequest } from "@/server/services/workload/admission";

export interface McpRequest extends OpenRequest {
  body: Readable;
  /** Call once it is answered, or when its sender gives it up. */
  end(): void;
}

/** Follows a web request. An `AbortController` would do, but making and aborting one costs a tenth of a filing. */
export function openMcpRequest(request: Request): McpRequest {
  const body = readableOf(request.body);
  const listeners: (() => void)[] = [];
  let isOver = false;

  function end(): void {
    isOver = true;
    for (const listener of listeners.splice(0)) listener();
  }
  request.signal.addEventListener("abort", end);

  return {
    body,
    end,
    hasEnded: () => isOver || request.signal.aborted,
    onEnd: (listener) => void listeners.push(listener),
    abort: () => void body.destroy(new Error("The request took too long.")),
  };
}

/** `Readable.fromWeb` cannot give up a stalled upload: it waits for Next's stream, which waits for the sender. */
function readableOf(stream: Request["body"]): Readable {
  if (!stream) return Readable.from([]);
  const reader = stream.getReader();
  const readable = new Readable({
    read: () =>
      void reader.read().then(
        ({ value }) => readable.push(value ?? null),
        (error: Error) => readable.destroy(error),
      ),
  });
  // An error also reaches whoever reads the body, if anyone still does.
  return readable.on("error", () => undefined);
}
