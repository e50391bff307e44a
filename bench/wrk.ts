import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Call } from "./load";

const SCRIPT = fileURLToPath(new URL("wrk.lua", import.meta.url));

export interface Sender extends Pick<Call, "path" | "headers"> {
  /** A file with one body a line. Each is sent once. */
  bodies: string;
}

export interface Load {
  acknowledged: number;
  refused: number;
  seconds: number;
  /** In milliseconds. */
  p99: number;
}

/**
 * Each sender posts its next body when the last is answered. An answer counts only if it has the text `receipt`.
 * wrk sends, because the sender shares the processor with the server and should take little of it.
 */
export async function postFor(
  seconds: number,
  url: string,
  senders: Sender[],
  receipt: string,
): Promise<Load> {
  const headOf = ({ path, headers }: Sender): string =>
    Object.entries({ host: new URL(url).host, "content-type": "application/json", ...headers }).reduce(
      (head, [name, value]) => `${head}${name}: ${value}\r\n`,
      `POST ${path} HTTP/1.1\r\n`,
    );
  const { stdout } = await promisify(execFile)("wrk", [
    ...[`-t${senders.length}`, `-c${senders.length}`, `-d${seconds}`, `-T${seconds}`, "-s", SCRIPT, url],
    ...["--", receipt, ...senders.flatMap((sender) => [headOf(sender), sender.bodies])],
  ]);
  const { exhausted, ...load } = JSON.parse(stdout.slice(stdout.lastIndexOf("{"))) as Load & {
    exhausted: number;
  };
  if (exhausted > 0) throw new Error("A sender ran out of bodies. Prepare more.");
  return load;
}
