import type { ElementContent, Root, RootContent } from "hast";
import { matchesIn, patternsOf } from "@/core/search/matches";
import { withoutTerminalCodes } from "@/core/text/terminal";

/** A rehype plugin that wraps each match of a search in `<mark>`. */
export function markMatches(search: string): (tree: Root) => void {
  const patterns = patternsOf(search);

  function marked(node: RootContent): RootContent[] {
    if (node.type === "element") node.children = node.children.flatMap(marked) as ElementContent[];
    if (node.type !== "text") return [node];
    const text = withoutTerminalCodes(node.value);
    const matches = matchesIn(text, patterns);
    if (matches.length === 0) return [node];
    return [
      ...matches.flatMap(({ start, end }, at): ElementContent[] => [
        { type: "text", value: text.slice(matches[at - 1]?.end ?? 0, start) },
        {
          type: "element",
          tagName: "mark",
          properties: {},
          children: [{ type: "text", value: text.slice(start, end) }],
        },
      ]),
      { type: "text", value: text.slice(matches.at(-1)?.end) },
    ];
  }
  return (tree) => {
    tree.children = tree.children.flatMap(marked);
  };
}

/** Scrolls to the best match within an element, unless that is already in sight. */
export function reveal(text: Element): void {
  const mark = bestMark(text);
  const { top, bottom } = (mark ?? text).getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) (mark ?? text).scrollIntoView({ block: mark ? "center" : "start" });
}

/** The mark on the line that holds most of the search's words. */
function bestMark(part: Element): Element | undefined {
  const lines = new Map<number, { mark: Element; words: Set<string> }>();
  for (const mark of part.querySelectorAll("mark")) {
    const { top } = mark.getBoundingClientRect();
    const line = lines.get(top) ?? { mark, words: new Set() };
    for (const word of mark.textContent.toLowerCase().split(" ")) line.words.add(word);
    lines.set(top, line);
  }
  return [...lines.values()].sort((a, b) => b.words.size - a.words.size)[0]?.mark;
}
