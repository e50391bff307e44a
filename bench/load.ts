import { Client } from "undici";

export interface Call {
  path: string;
  headers?: Record<string, string>;
  /** Makes it a POST. */
  body?: string | Buffer;
}

/** Resolves to the answer's text, and rejects on any status but success. */
export function send(client: Client, call: Call): Promise<string> {
  const { path, headers, body } = call;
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
          else reject(new Error(`${path} answered ${status}: ${text.slice(0, 300)}`));
        },
      },
    );
  });
}

/** Each sender has a connection of its own, and sends its next call when the last is answered. */
export async function runLoad(url: string, callsBySender: Iterable<Call>[]): Promise<void> {
  await Promise.all(
    callsBySender.map(async (calls) => {
      const client = new Client(url);
      for (const call of calls) await send(client, call);
      await client.close();
    }),
  );
}

export function sendOnce(url: string, call: Call): Promise<string> {
  const client = new Client(url);
  return send(client, call).finally(() => client.close());
}
