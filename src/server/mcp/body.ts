import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { LARGE_BYTES } from "@/server/services/workload/run";

/** A web request's body as a Node stream. Nothing is read from the sender until the stream is. */
export function bodyOf(request: Request): Readable {
  const isSmall = Number(request.headers.get("content-length") ?? Infinity) < LARGE_BYTES;
  const body =
    isSmall || !request.body ? inOnePiece(request) : Readable.fromWeb(request.body as ReadableStream);
  // A sender may hang up while no one is reading.
  return body.on("error", () => undefined);
}

/** Adapting a web stream chunk by chunk costs more than filing a small report. */
function inOnePiece(request: Request): Readable {
  return new Readable({
    read() {
      request.arrayBuffer().then(
        (bytes) => {
          this.push(Buffer.from(bytes));
          this.push(null);
        },
        (error: Error) => this.destroy(error),
      );
    },
  });
}
