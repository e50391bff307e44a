import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { WebSocket } from "ws";
import { overRest, toNtfy } from "./calls";
import { launchDebrief } from "./debrief";
import { send, type Call } from "./load";
import type { Options } from "./options";
import { smallReport } from "./reports";
import { median, percentile, takingTurns } from "./stats";
import { printTable, verdict } from "./table";

const SOCKETS = 1000;
const MESSAGES = 60;

/** Both servers are heard through the same bare WebSocket client, so that neither pays for a heavier one. */
interface Channel {
  url: string;
  /** Resolves once the server has accepted the subscription. */
  subscribe(): Promise<WebSocket>;
  /** Text that only a delivery holds. */
  marker: string;
  publish(index: number): Call;
}

/** The 95th percentile of the time from sending to each socket's hearing. */
async function fanOut({ url, subscribe, marker, publish }: Channel): Promise<number> {
  const delays: number[] = [];
  let sentAt = 0;
  let allHeard = (): void => undefined;

  const sockets: WebSocket[] = [];
  while (sockets.length < SOCKETS) {
    const socket = await subscribe();
    socket.on("message", (message: Buffer) => {
      if (message.includes(marker) && delays.push(performance.now() - sentAt) % SOCKETS === 0) allHeard();
    });
    sockets.push(socket);
  }

  const client = new Client(url);
  for (let index = 0; index < MESSAGES; index++) {
    await sleep(50);
    const call = publish(index);
    const heard = new Promise<void>((resolve) => (allHeard = resolve));
    sentAt = performance.now();
    await Promise.all([send(client, call), heard]);
  }
  await client.close();
  for (const socket of sockets) socket.terminate();
  return percentile(delays, 0.95);
}

async function throughDebrief(): Promise<number> {
  const server = await launchDebrief(1);
  const token = server.admin.headers.authorization?.replace("Bearer ", "");
  const p95 = await fanOut({
    url: server.url,
    marker: "agent_report",
    publish: (index) => overRest(smallReport(index, 0), server.agents[0]),
    async subscribe() {
      // socket.io's wire format: 0 opens, 40 joins, and 3 answers the ping 2.
      const socket = new WebSocket(`${server.url}/socket.io/?EIO=4&transport=websocket`);
      await once(socket, "message");
      socket.send(`40${JSON.stringify({ token })}`);
      await once(socket, "message");
      return socket.on("message", (message: Buffer) => message.length === 1 && socket.send("3"));
    },
  });
  await server.discard();
  return p95;
}

function throughNtfy(url: string, token: string): Promise<number> {
  const topic = `bench-${Date.now()}`;
  return fanOut({
    url,
    marker: '"event":"message"',
    publish: (index) => toNtfy(smallReport(index, 0), topic, token),
    async subscribe() {
      const socket = new WebSocket(`${url}/${topic}/ws`, { headers: { authorization: `Bearer ${token}` } });
      await once(socket, "message");
      return socket;
    },
  });
}

export async function benchSockets({ ntfy, ntfyToken, rounds }: Options): Promise<void> {
  const runs = await takingTurns(rounds, {
    debrief: throughDebrief,
    ntfy: async () => (ntfy ? throughNtfy(ntfy, ntfyToken) : NaN),
  });
  const [ours, theirs] = [median(runs.debrief), median(runs.ntfy)];
  printTable(
    "Live updates",
    ["Work", "Debrief", "ntfy", "Target", "Measured"],
    [
      [
        "From send to 1,000 sockets, p95, ms",
        ours,
        theirs,
        "at most 1×",
        verdict(ours / theirs, { atMost: 1 }),
      ],
    ],
  );
}
