import type { FootnoteDefinition, Nodes, Parent, PhrasingContent, Root, RootContent } from "mdast";
import remarkCjkFriendly from "remark-cjk-friendly/parseOnly";
import remarkGfm from "remark-gfm";
import type { PluggableList } from "unified";
import { changeOutsideCode } from "./code";
import { END_OF_COPIES, withoutCopies } from "./definitions";
import { lineCosts } from "./markdown-cost";
import { withoutTerminalCodes } from "./terminal";
import { replaceVerbatim, type Verbatim } from "./verbatim";

// What the parser would misread is swapped for a numbered placeholder, and put back once the text is a tree.
// The placeholders are built of code points that Unicode reserves for a program's own use.
const PLACEHOLDER = /\ufdd0(\d+)\ufdd1/;
const PLACEHOLDERS = new RegExp(PLACEHOLDER, "g");

/** More formulas than this in one part of a text are left as source, since each is slow to typeset. */
const MOST_FORMULAS = 400;

export interface PreparedMarkdown {
  /** What to give the parser. */
  source: string;
  /** The syntax that it is read with, and what finishes the parser's tree. */
  plugins: PluggableList;
}

/** Bold beside CJK punctuation needs looser rules. They are slower, so other text, and a flood of stars, go without. */
function needsCjkRules(text: string): boolean {
  return /[\u2e80-\ud7ff\uff00-\uffef]/.test(text) && text.split("*").length < 1200;
}

/** What to show of markdown that is not parsed. */
export const unparsed = (markdown: string): string => withoutTerminalCodes(withoutCopies(markdown));

/** Null if the text would cost too much to parse. With `footnote`, the tree keeps only that footnote's content. */
export function prepare(markdown: string, footnote?: string): PreparedMarkdown | null {
  if (!lineCosts(markdown)) return null;
  const held: Verbatim[] = [];
  let formulas = 0;
  const plain = changeOutsideCode(markdown.replaceAll("\ufdd0", "\ufffd"), withoutTerminalCodes);
  const source = replaceVerbatim(plain, (found) => {
    const isMaths = found.kind === "maths" || found.kind === "displayMaths";
    const count = held.push(isMaths && ++formulas > MOST_FORMULAS ? { ...found, kind: "literal" } : found);
    return `\ufdd0${count - 1}\ufdd1`;
  });
  const plugins: PluggableList = [
    // A single tilde means "about", as in "~5 to ~8".
    [remarkGfm, { singleTilde: false }],
    () => (tree: Root) => finish(tree, held, footnote),
    ...(needsCjkRules(markdown) ? [remarkCjkFriendly] : []),
  ];
  return { source, plugins };
}

function finish(tree: Root, held: Verbatim[], footnote?: string): void {
  const restore = (text: string): string =>
    text.replace(PLACEHOLDERS, (_, at) => held[Number(at)]?.source ?? "");
  const definitions = descendants(tree).filter((node) => node.type === "definition");
  const links = new Set(definitions.map(({ identifier }) => identifier));
  const note = tree.children.find(
    (node): node is FootnoteDefinition => node.type === "footnoteDefinition" && node.identifier === footnote,
  );
  const endOfCopies = tree.children.findIndex(
    (node) => node.type === "definition" && node.identifier === END_OF_COPIES,
  );
  tree.children = [...definitions, ...(note?.children ?? tree.children.slice(endOfCopies + 1))];

  function rewrite(node: RootContent, inLink: boolean): RootContent[] {
    if (node.type === "text") {
      return node.value.split(PLACEHOLDER).flatMap((piece, at) => {
        const found = at % 2 === 1 ? held[Number(piece)] : undefined;
        if (found?.kind === "citations" && !inLink) return citations(found.source, links);
        if (found?.kind === "maths" || found?.kind === "displayMaths")
          return element("x-maths", { ...found });
        return { type: "text", value: found?.source ?? piece };
      });
    }
    if (node.type === "code" && node.lang === "math") {
      const source = `$$${restore(node.value)}$$`;
      return [{ type: "paragraph", children: [element("x-maths", { kind: "displayMaths", source })] }];
    }
    // HTML is shown as text, but for `<br>`: a table's cell has no other way to break a line.
    if (node.type === "html" && /^<br ?\/?>$/i.test(node.value)) return [{ type: "break" }];
    if (node.type === "footnoteReference")
      return [element("x-footnote-mark", { note: node.identifier, label: restore(node.label ?? "") })];

    const fields = node as unknown as Record<string, unknown>;
    for (const name of ["value", "url", "title", "alt"]) {
      if (typeof fields[name] === "string") fields[name] = restore(fields[name]);
    }
    if ("children" in node)
      rewriteChildren(node, inLink || node.type === "link" || node.type === "linkReference");
    // Each footnote stays where it was written, under its own label, so that no part of a text depends on another.
    if (node.type !== "footnoteDefinition") return [node];
    const data = { hName: "x-footnote", hProperties: { label: restore(node.label ?? "") } };
    return [{ type: "blockquote", children: node.children, data }];
  }
  function rewriteChildren(parent: Parent, inLink: boolean): void {
    parent.children = parent.children.flatMap((child) => rewrite(child, inLink));
  }
  rewriteChildren(tree, false);
}

function descendants(node: Nodes, found: Nodes[] = []): Nodes[] {
  found.push(node);
  if ("children" in node) for (const child of node.children) descendants(child, found);
  return found;
}

/** A node that renders as the component of that name. */
function element(hName: string, hProperties: Record<string, string>): PhrasingContent {
  return { type: "emphasis", children: [], data: { hName, hProperties } };
}

/** "[1][2]" or "[1, 2]" as written, with a link on each number that is defined. */
function citations(source: string, links: Set<string>): PhrasingContent[] {
  return source.split(/(\[\d+\]|\d+)/).map((value) => {
    const identifier = value.replace(/[[\]]/g, "");
    const text = { type: "text", value } as const;
    return links.has(identifier)
      ? { type: "linkReference", referenceType: "full", identifier, children: [text] }
      : text;
  });
}
