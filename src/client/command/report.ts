import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { parseArgs } from "node:util";
import { LIMITS } from "@/core/limits";
import { CommandError, warn } from "./errors";
import { durationMs, FILING_OPTIONS, headingOf } from "./options";
import { isBinary, payloadJsonOf } from "./payload";
import { connectionFromEnv, fileReport } from "./server";

export async function report(args: string[]): Promise<void> {
  const options = { ...FILING_OPTIONS, json: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const heading = headingOf(values);
  const server = { ...connectionFromEnv(), retryForMs: durationMs("--retry-for", values["retry-for"]) };

  const [file = "-", ...others] = positionals;
  if (others.length > 0) throw new CommandError("Name one file. Run the command once for each report.");
  if (positionals.length === 0 && process.stdin.isTTY)
    throw new CommandError("Name a file to report, or pipe one in.");
  const text = await (file === "-"
    ? readText(process.stdin, "The input")
    : readText(createReadStream(file), file));
  // It would be filed as prose, with none of its numbers read.
  if (/\.(?:json[cl]?|ndjson)$/i.test(file) && !/^\s*[[{"]/.test(text))
    throw new CommandError(
      `${file} does not begin with { or [. Remove any comment or log line above the JSON.`,
    );

  const receipt = await fileReport(server, heading, payloadJsonOf(text));
  if (!values.json) receipt.warnings.forEach(warn);
  console.log(values.json ? JSON.stringify(receipt, null, 2) : receipt.url);
}

async function readText(source: Readable, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of source as AsyncIterable<Buffer>) {
    size += chunk.length;
    // The payload's own limit is the server's to apply: it does not count the indentation of JSON.
    if (size > LIMITS.requestBytes)
      throw new CommandError(`${name} is larger than the limit of 5 MiB. Split it into several reports.`);
    chunks.push(chunk);
  }

  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes) || isBinary(bytes))
    throw new CommandError(`${name} is not UTF-8 text. Save it as JSON, CSV or markdown, in UTF-8.`);
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === "") throw new CommandError(`${name} is empty, so nothing was filed.`);
  return text;
}
