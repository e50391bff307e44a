import type { IncomingHttpHeaders } from "node:http";
import type { Readable } from "node:stream";
import { mayContainSourceKey } from "@/core/json/envelope";
import { parseExactly } from "@/core/json/parse";
import { LIMITS } from "@/core/limits";
import { badRequest, Refusal } from "@/core/refusal";
import { assertSignedIn } from "@/server/access/policy";
import type { Context } from "@/server/services/context";
import { LARGE_BYTES, MEDIUM_BYTES, runTask, workOfFiling } from "@/server/services/workload/run";

/** A caller with no credential can only be signing in, and a link's visitor only asking for pages. */
const OUTSIDER_BYTES = 16 * 1024;

const utf8 = new TextDecoder("utf-8", { fatal: true });

function assertWithin(limit: number, bytes: number): void {
  if (bytes <= limit) return;
  throw new Refusal(
    "PAYLOAD_TOO_LARGE",
    `The request is larger than ${limit.toLocaleString("en")} bytes. Send less at once.`,
  );
}

/** A large body is read only as fast as memory is reserved for it. */
async function readBody(ctx: Context, stream: Readable, length: string | undefined): Promise<Buffer> {
  const isOutsider = ctx.actor.kind === "anonymous" || ctx.actor.kind === "visitor";
  const limit = isOutsider ? OUTSIDER_BYTES : LIMITS.requestBytes;
  const most = Number(length ?? limit);
  assertWithin(limit, most);

  const chunks: Buffer[] = [];
  let received = 0;
  // The stream stays open after a refusal, so that its sender can be answered.
  for await (const chunk of stream.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    assertWithin(limit, (received += chunk.length));
    chunks.push(chunk);
    if (received >= LARGE_BYTES) await ctx.reserveUpload?.(received, most);
  }
  await ctx.reserveMemory?.(received);
  return Buffer.concat(chunks);
}

async function decodeBody(ctx: Context, stream: Readable, headers: IncomingHttpHeaders): Promise<string> {
  const body = await readBody(ctx, stream, headers["content-length"]).catch((error: unknown) => {
    throw error instanceof Refusal ? error : badRequest("The request's body ended early. Send it again.");
  });
  try {
    return utf8.decode(body);
  } catch {
    throw badRequest("The request's body is not UTF-8 text. Send it as UTF-8, uncompressed.");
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

/** A request's JSON, with its large or untidy payloads left as text. */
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

  const exact = text.length <= MEDIUM_BYTES && !mayContainSourceKey(text) ? parseExactly(text) : undefined;
  if (exact !== undefined) return { value: exact, text };

  const wrapped = await runTask(ctx, workOfFiling(text.length), "wrapPayloads", text);
  try {
    return { value: JSON.parse(wrapped), text: wrapped };
  } catch {
    throw badRequest(
      "The request's body is not valid JSON. Check its quotes and commas, and that neither it nor its payload was cut short.",
    );
  }
}
