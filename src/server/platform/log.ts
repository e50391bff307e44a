import { destination, pino, type Logger } from "pino";

export type Log = Logger;

/** An error's message can quote a query's arguments, and with them a payload, so only its kind and place are logged. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.name,
    code: "code" in error ? error.code : undefined,
    at: error.stack
      ?.split(error.message)
      .at(-1)
      ?.match(/(?<=^ {4}at ).*/gm),
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}

/** For a key or token that a caller put where it does not belong, such as in a path. */
const hideKeys = (line: string): string => line.replace(/(db[floru]_)\w+/g, "$1…");

/** JSON lines on stderr, which leaves stdout to the commands. */
export function createLog(level: string): Log {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      hooks: { streamWrite: hideKeys },
    },
    // A log on a full disk must neither stop the server nor pile up in its memory.
    destination({ dest: 2, maxLength: 1024 * 1024 }).on("error", () => undefined),
  );
}
