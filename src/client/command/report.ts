import { createReadStream, statSync } from "node:fs";
import type { Readable } from "node:stream";
import { parseArgs } from "node:util";
import { LIMITS } from "@/core/limits";
import { CommandError, warn } from "./errors";
import { durationMs, FILING_OPTIONS, headingOf } from "./options";
import { payloadJsonOf } from "./payload";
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
  if (file !== "-" && statSync(file).isDirectory())
    throw new CommandError(`${file} is a folder. Name one file.`);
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

  const text = decode(Buffer.concat(chunks));
  if (text === undefined || text.includes("\0"))
    throw new CommandError(`${name} is not UTF-8 text. Save it as JSON, CSV or markdown, in UTF-8.`);
  if (text.trim() === "") throw new CommandError(`${name} is empty, so nothing was filed.`);
  return text;
}

/** Excel and PowerShell write UTF-16, and mark it so. An encoding with no mark could only be guessed. */
function decode(bytes: Buffer): string | undefined {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
