import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { lineCosts, MOST_COST } from "@/core/text/markdown-cost";
import { Markdown } from "@/features/blocks/markdown/markdown";
import type { Options } from "./options";
import { printTable } from "./table";

const SEED = 1;
const TRIES = 300;
/** The longest part that a text is cut into. */
const LONGEST = 12_000;

const PIECES = [
  ...'*_~`[]()<>!|\\&$#:@.-="a1 \t\n\r課',
  ...["- ", "> ", "1. ", "  ", "\n\n", "**", "~~", "```", "![", "](", "[a]", "[^a]", "]: ", "<a ", "<!--"],
  ...["www.", "http://", "|-", "\n|-|-|\n", "[x] ", "$$", "\\(", "\x1b[0m"],
];

/** Two runs around a middle, which makes floods, nests and tables. */
const unit = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((all) => all.join(""));
const shapes = fc.tuple(unit, unit, unit);
type Shape = [string, string, string];

const textOf = ([opening, middle, closing]: Shape, count: number): string =>
  opening.repeat(count) + middle + closing.repeat(count);

/** The longest text of this shape that is still parsed. */
function longestParsed(shape: Shape): string {
  let count = Math.floor(LONGEST / (shape[0].length + shape[2].length));
  while (!lineCosts(textOf(shape, count))) count = Math.floor(count * 0.9);
  return textOf(shape, count);
}

/** Milliseconds of CPU, which a busy machine does not inflate as it does the clock's. */
function cpuToDraw(text: string): number {
  const before = process.cpuUsage();
  renderToStaticMarkup(createElement(Markdown, { text }));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Searches for markdown that the cost rule lets through, but that is slow or grows faster than its size. */
export async function benchMarkdown({ scale }: Pick<Options, "scale">): Promise<void> {
  const tried = fc.sample(shapes, { seed: SEED, numRuns: Math.ceil(TRIES * scale) }).map((shape) => {
    const text = longestParsed(shape);
    const estimate = (lineCosts(text) ?? []).reduce((sum, cost) => sum + cost, 0) / 1000;
    return { shape, text, estimate, cpu: cpuToDraw(text) };
  });
  // Measured again, since compiling or collecting garbage may have fallen into the first try.
  const worst = tried
    .sort((a, b) => b.cpu - b.estimate - (a.cpu - a.estimate))
    .slice(0, 8)
    .map((each) => ({ ...each, cpu: Math.min(each.cpu, cpuToDraw(each.text)) }));
  printTable(
    `Of ${tried.length} generated texts, those furthest over their estimate, which may reach ${MOST_COST / 1000} ms`,
    ["Run, middle and run", "Characters", "Estimate, ms", "CPU, ms"],
    worst.map(({ shape, text, estimate, cpu }) => [
      JSON.stringify(shape).replaceAll("|", "\\|"),
      text.length,
      estimate,
      cpu,
    ]),
  );
}
