import { SECOND } from "@/core/time";
import { PostgresClient } from "@/server/platform/db/postgres/client";
import { ignoreLoss } from "@/server/platform/db/postgres/connection";
import type { ConnectionSettings } from "@/server/platform/db/postgres/url";

const CHANNEL = "debrief_events";
const APPLICATION = "debrief events";

/** In base64 and with its number, a piece stays below the 8,000 bytes that a notification may hold. */
const PIECE_BYTES = 5700;

/** One connection that both listens and notifies. It does not reconnect. */
export interface Channel {
  send(message: string): Promise<void>;
  /** The ids of all who listen just now. */
  members(): Promise<number[]>;
  close(): Promise<void>;
}

/** Each piece is numbered by how many follow it. That also keeps PostgreSQL from dropping one that repeats. */
function piecesOf(message: string): string[] {
  const bytes = Buffer.from(message);
  const count = Math.ceil(bytes.length / PIECE_BYTES);
  return Array.from({ length: count }, (_, index) => {
    const piece = bytes.toString("base64", index * PIECE_BYTES, (index + 1) * PIECE_BYTES);
    return `${count - index - 1} ${piece}`;
  });
}

/** `onMessage` hears everyone else, in the order sent. */
export async function openChannel(
  settings: ConnectionSettings,
  onMessage: (message: string, sender: number) => void,
): Promise<Channel> {
  const client = new PostgresClient({ ...settings, query_timeout: 10 * SECOND }).on("error", ignoreLoss);
  try {
    await client.connect();
    const { rows } = await client.query(
      "SELECT pg_backend_pid() AS id, set_config('application_name', $1, false)",
      [APPLICATION],
    );
    const [{ id }] = rows as [{ id: number }];

    // A message's pieces are sent in one transaction, so no other's come between them.
    const pieces: Buffer[] = [];
    client.on("notification", ({ processId, payload = "" }) => {
      if (processId === id) return;
      const [following, piece = ""] = payload.split(" ");
      pieces.push(Buffer.from(piece, "base64"));
      if (following === "0") onMessage(Buffer.concat(pieces.splice(0)).toString(), processId);
    });
    await client.query(`LISTEN ${CHANNEL}`);
  } catch (error) {
    await client.end();
    throw error;
  }

  return {
    async send(message) {
      await client.query("SELECT pg_notify($1, piece) FROM unnest($2::text[]) AS piece", [
        CHANNEL,
        piecesOf(message),
      ]);
    },
    async members() {
      const { rows } = await client.query<{ pid: number }>(
        "SELECT pid FROM pg_stat_activity WHERE application_name = $1 AND datname = current_database()",
        [APPLICATION],
      );
      return rows.map((row) => row.pid);
    },
    close: () => client.end(),
  };
}
