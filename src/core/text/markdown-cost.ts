import { withoutTerminalCodes } from "./terminal";

// What markdown costs to parse and draw, estimated in one pass and without the parser. Costs are in microseconds on a
// slow machine, and err high. `npm run bench -- markdown` searches for text that costs more than its estimate.

/** The most that is ever parsed at once. A full part of dense lists or tables stays under it. */
export const MOST_COST = 500_000;

const EACH = { character: 4, line: 200, mark: 40, cell: 20 };
/** The parser goes back over what it has read, so these are counted for each pair. */
const EACH_PAIR = { marksInParagraph: 0.03, charactersInWord: 0.02, levelAndLine: 10, levels: 100 };

/** What may open or close something within a paragraph. An underscore inside a word does neither. */
const INLINE_MARK = /[*~`[\]<]|(?<![A-Za-z\d])_|_(?![A-Za-z\d])/g;
const OTHER_MARK = /[\\&!@$_:#]/g;
const PIPE = /\|/g;
/** What opens a quotation, a list's item or a footnote. */
const OPENER = /[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?!\S)|\[\^[^\s\]]+\]:)/gy;
/** At each "www." or "http" in a word, the parser reads the rest of the word as an address. */
const LONG_WORD = /[^ \t]{100,}/g;
const ADDRESS = /www\.|https?:/i;

const countIn = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Lines with their line breaks. */
export const linesOf = (markdown: string): string[] => markdown.split(/(?<=\n|\r(?!\n))/);

/** What each line adds to the cost of those before it. Null once they pass `MOST_COST`: such text is shown as it is. */
export function lineCosts(markdown: string): number[] | null {
  const costs: number[] = [];
  let total = 0;
  let deepest = 0;
  let paragraph = { marks: 0, columns: 0 };

  for (const line of linesOf(markdown).map(withoutTerminalCodes)) {
    if (/^[ \t\r\n]*$/.test(line)) paragraph = { marks: 0, columns: 0 };
    const [marks, pipes] = [countIn(line, INLINE_MARK), countIn(line, PIPE)];
    const depth = Math.max(deepest, depthOf(line));
    // A table's short rows are filled out to its full width.
    paragraph.columns = Math.max(paragraph.columns, pipes);

    const cost =
      EACH.line * (1 + countIn(line, OPENER) / 2) +
      EACH.character * line.length +
      EACH.mark * (marks + pipes + countIn(line, OTHER_MARK)) +
      EACH.cell * paragraph.columns +
      EACH_PAIR.marksInParagraph * ((paragraph.marks + marks) ** 2 - paragraph.marks ** 2) +
      EACH_PAIR.charactersInWord * addressPairs(line) +
      EACH_PAIR.levelAndLine * depth +
      EACH_PAIR.levels * (depth ** 2 - deepest ** 2);

    if ((total += cost) > MOST_COST) return null;
    costs.push(cost);
    paragraph.marks += marks;
    deepest = depth;
  }
  return costs;
}

/** The most quotations and lists that a line which opens one can be inside. Each takes two columns or a sign. */
function depthOf(line: string): number {
  const openers = line.match(OPENER) ?? [];
  return openers.length + countIn(openers.join("").replaceAll("\t", "    "), / {2}/g);
}

function addressPairs(line: string): number {
  const words = line.match(LONG_WORD) ?? [];
  return words.reduce((pairs, word) => pairs + (ADDRESS.test(word) ? word.length ** 2 : 0), 0);
}
