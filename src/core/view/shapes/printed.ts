import { isStackTrace } from "@/core/text/stack-trace";
import { hasTerminalCodes } from "@/core/text/terminal";
import type { Place } from "./place";

// Text that programs write. As markdown it would lose its stars, its signs and its columns.

/** A block of code, whose fence no run of backticks in the text can close. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function isDiff(text: string): boolean {
  return /^(?:diff --git |--- [^\n]{1,500}\n\+\+\+ |@@ -\d)/.test(text);
}

/** Whether the text is code, a log or a stack trace, by its key or by its look. */
export function isPrinted(text: string, { key }: Place): boolean {
  if (text.includes("```")) return false;
  const isOutput = key.printed || hasTerminalCodes(text) || isStackTrace(text);
  const mayBe = key.source || (isOutput && !/^#{1,6} /m.test(text));
  // One line reads well enough as prose, unless markdown would drop its backslashes.
  return mayBe && (text.trim().includes("\n") || text.includes("\\"));
}

/** In code, and inside a log's quoted strings, `\n` is part of what was written. */
export function keepsEscapes(text: string, { key }: Place): boolean {
  if (key.source) return !isDiff(text.slice(0, 1000).replaceAll("\\n", "\n"));
  return key.printed && /(?<![^\s=(:])(["'])[^"']{0,200}\\n[^"']{0,200}\1(?!\w)/.test(text);
}

/** The language that a key such as `migration_sql` names. */
export function languageOf({ key }: Place): string {
  return /(?:^|_)(sql|yaml|dockerfile)$/.exec(key.snake)?.[1] ?? "";
}

const CSV_START = /^\w{1,40}(?:,\w{1,40}){1,50}\r?\n[^,\n]{0,200},/;

/** A list, bold, a link, or the line under a table's header. */
const MARKDOWN = /^\s*(?:[-*] |\d+\. |\|? *:?-+:? *\|)|\*\*\S.*\*\*|\]\(http/;
const HEADING_OR_QUOTE = /^\s*(?:#{1,6}|>) /;
const ALIGNED = /[^\s.!?](?: {2,}|\t+)\S|\S \| +\S/;
/** "==== FAILURES ====", or a table's border such as "+----+----+". */
const RULE = /^([=_])\1{4,} .* \1{5,}$|^[-+]*-\+-[-+]*$/;
/** A numbered result, and the plan that says how many there are. Comments between them start with `#`. */
const TEST_PROTOCOL = [/^(?:not )?ok 1\b/m, /^1\.\.\d+\r?$/m];
const LONGEST_LINE = 400;

/** What a command lined up or ruled off, which markdown would run together or take for headings. */
export function isCommandOutput(text: string): boolean {
  if (!text.includes("\n") || text.includes("```")) return false;
  if (CSV_START.test(text) || TEST_PROTOCOL.every((line) => line.test(text))) return true;
  const lines = text
    .slice(0, 4000)
    .split(/\r?\n/)
    .flatMap((line) => (line.trim() === "" ? [] : line.slice(0, LONGEST_LINE)));
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  if (count(RULE) > 1 && count(/^#{1,6} /) === 0 && count(/^.{200}/) === 0) return true;
  return count(ALIGNED) >= Math.max(2, lines.length / 2) && count(MARKDOWN) + count(HEADING_OR_QUOTE) === 0;
}
