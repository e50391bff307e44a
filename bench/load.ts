import { Client } from "undici";
import { percentile } from "./stats";

export interface Call {
  path: string;
  headers?: Record<string, string>;
  /** Makes it a POST. */
  body?: string | Buffer;
  /** A status on which the call is sent again at once. */
  resendOn?: number;
}

/** Resolves to the answer's text, and rejects on any status but success. */
export function send(client: Client, call: Call): Promise<string> {
  const { path, headers, body, resendOn } = call;
  // The lowest level that undici has, so that the sender takes little of the processor that it shares with the server.
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let status = 0;
    client.dispatch(
      {
        path,
        method: body ? "POST" : "GET",
        headers: { "content-type": "application/json", ...headers },
        body,
      },
      {
        onRequestStart: () => undefined,
        onResponseStart: (_, code) => void (status = code),
        onResponseData: (_, chunk) => void chunks.push(chunk),
        onResponseError: (_, error) => reject(error),
        onResponseEnd() {
          const text = Buffer.concat(chunks).toString();
          if (status < 300) resolve(text);
          else if (status === resendOn) resolve(send(client, call));
          else reject(new Error(`${path} answered ${status}: ${text.slice(0, 300)}`));
        },
      },
    );
  });
}

export interface Load {
  perSecond: number;
  /** Over the first 5,000 calls. */
  earlyPerSecond: number;
  p99: number;
}

const EARLY_CALLS = 5000;

/** Each sender has a connection of its own, and sends its next call when the last is answered. */
export async function runLoad(url: string, callsBySender: Iterable<Call>[]): Promise<Load> {
  const latencies: number[] = [];
  const start = performance.now();
  const rate = (): number => latencies.length / ((performance.now() - start) / 1000);
  let earlyPerSecond = NaN;

  await Promise.all(
    callsBySender.map(async (calls) => {
      const client = new Client(url);
      for (const call of calls) {
        const sent = performance.now();
        await send(client, call);
        if (latencies.push(performance.now() - sent) === EARLY_CALLS) earlyPerSecond = rate();
      }
      await client.close();
    }),
  );
  return { perSecond: rate(), earlyPerSecond, p99: percentile(latencies, 0.99) };
}

/** `count` calls, dealt out among the senders and made ready before any clock starts. */
export function deal(
  count: number,
  senders: number,
  callOf: (index: number, sender: number) => Call,
): Call[][] {
  const hands: Call[][] = Array.from({ length: senders }, () => []);
  for (let index = 0; index < count; index++) {
    const call = callOf(index, index % senders);
    hands[index % senders]?.push({ ...call, body: call.body && Buffer.from(call.body) });
  }
  return hands;
}
