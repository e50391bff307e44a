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

const STACK_TRACE =
  /^(?:Traceback \(most recent call last\):|[^\n]{1,500}\n[ \t]{1,8}at [^\n]{1,500}[a-z]:\d+(?::\d+)?\)?(?:\r?\n|$))/;

export function isPrinted(text: string, { key }: Place): boolean {
  const mayBe = key.source || ((key.printed || STACK_TRACE.test(text)) && !/^#{1,6} /m.test(text));
  return mayBe && text.trim().includes("\n") && !text.includes("```");
}

const CSV_START = /^\w{1,40}(?:,\w{1,40}){1,50}\r?\n[^,\n]{0,200},/;

/** Columns set apart by commas, spaces or tabs, which markdown would run together. */
export function isCommandOutput(text: string): boolean {
  if (CSV_START.test(text)) return !text.includes("```");
  if (!text.includes("  ") && !text.includes("\t")) return false;
  const lines = text
    .slice(0, 4000)
    .split("\n")
    .filter((line) => line.trim() !== "");
  const isAligned = (line: string): boolean => /[^\s.!?](?: {2,}|\t+)\S/.test(line);
  const isMarkdown =
    text.includes("```") || lines.some((line) => /^\s*(?:#{1,6} |[-*>] |\d+\. )|\|/.test(line));
  return lines.length > 1 && !isMarkdown && lines.filter(isAligned).length >= lines.length * 0.75;
}
