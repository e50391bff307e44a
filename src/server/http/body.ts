import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import readRawBody from "raw-body";
import { mayHoldSeal } from "@/core/json/envelope";
import { parseExactly } from "@/core/json/parse";
import { LIMITS } from "@/core/limits";
import { badRequest, Refusal } from "@/core/refusal";
import { assertSignedIn } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { LARGE_BYTES, runTask } from "@/server/services/workload/run";

/** A caller with no credential can only be signing in. */
const ANONYMOUS_BYTES = 16 * 1024;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A large body is read only as fast as memory is reserved for it. */
async function readBody(
  { reserveUpload, reserveMemory }: Context,
  stream: Readable,
  length: string | undefined,
  limit: number,
): Promise<Buffer> {
  const body = await new Promise<Buffer>((resolve, reject) => {
    let received = 0;
    function onRefused(refusal: unknown): void {
      reject(refusal);
      // Stops the reading, which would otherwise collect all that is dropped after a refusal.
      stream.emit("aborted");
    }
    function count(chunk: Buffer): void {
      if ((received += chunk.length) < LARGE_BYTES || !reserveUpload) return;
      stream.pause();
      reserveUpload(received, Number(length ?? limit)).then(() => stream.resume(), onRefused);
    }
    void readRawBody(stream, { length, limit })
      .finally(() => stream.off("data", count))
      .then(resolve, reject);
    stream.on("data", count);
  });
  await reserveMemory?.(body.length);
  return body;
}

async function decodeBody(ctx: Context, stream: Readable, headers: IncomingHttpHeaders): Promise<string> {
  const limit = ctx.actor.kind === "anonymous" ? ANONYMOUS_BYTES : LIMITS.requestBytes;
  try {
    return utf8.decode(await readBody(ctx, stream, headers["content-length"], limit));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (error instanceof TypeError)
      throw badRequest("The request's body is not UTF-8 text. Send it as UTF-8, uncompressed.");
    if ((error as { status?: number }).status !== 413)
      throw badRequest("The request's body ended early. Send it again.");
    throw new Refusal(
      "PAYLOAD_TOO_LARGE",
      `The request is larger than ${limit.toLocaleString("en")} bytes. Send less at once.`,
    );
  }
}

/** A body can take minutes to arrive, or to be admitted, so the caller's credential is checked again after it. */
export async function readText(
  ctx: Context,
  stream: Readable,
  headers: IncomingHttpHeaders,
): Promise<string> {
  const text = await decodeBody(ctx, stream, headers);
  if (ctx.actor.kind !== "anonymous") assertSignedIn((ctx.actor = await ctx.auth.authenticate(headers)));
  return text;
}

/** A request's JSON, with its large or untidy payloads sealed. */
interface Envelope {
  value: unknown;
  text: string;
}

/** Whatever the request's Content-Type says; undefined if it is empty. */
export async function readJson(
  ctx: Context,
  stream: Readable,
  headers: IncomingHttpHeaders,
): Promise<unknown> {
  return (await parseEnvelope(ctx, await readText(ctx, stream, headers)))?.value;
}

export async function parseEnvelope(ctx: Context, text: string): Promise<Envelope | undefined> {
  if (text.trim() === "") return undefined;

  const exact = text.length < LARGE_BYTES && !mayHoldSeal(text) ? parseExactly(text) : undefined;
  if (exact !== undefined) return { value: exact, text };

  const sealed = await runTask(ctx, { pool: "filing", bytes: text.length }, "sealPayloads", text);
  try {
    return { value: JSON.parse(sealed), text: sealed };
  } catch {
    throw badRequest(
      "The request's body is not valid JSON. Check its quotes and commas, and that neither it nor its payload was cut short.",
    );
  }
}
