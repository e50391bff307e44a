import type { List, Nodes, Root, RootContent, Table } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { LONGEST_ADDRESS } from "./clean";
import { prepare, unparsed } from "@/core/text/markdown-syntax";
import { readQuantity } from "@/core/values/quantity";
import { clip } from "@/core/values/text";
import { type ListItem, type Part, type PartOf, type Span, withRest } from "./message";

const MOST_ROWS = 100;
const DEEPEST_LIST = 3;
const STYLES = { strong: "bold", emphasis: "italic", delete: "struck" } as const;

/** The address of each reference link, by its identifier. */
type Definitions = Map<string, string>;

/** Markdown as the page reads it, with its HTML as text and its images as links. */
export function partsOfMarkdown(markdown: string): Part[] {
  const prepared = prepare(markdown);
  if (!prepared) return [{ kind: "code", text: unparsed(markdown) }];
  const { source, plugins } = prepared;
  const processor = unified().use(remarkParse).use(plugins);
  const { children } = processor.runSync(processor.parse(source)) as Root;
  const definitions = new Map(
    children.flatMap((node) => (node.type === "definition" ? [[node.identifier, node.url] as const] : [])),
  );
  return children.flatMap((node) => partsOf(node, definitions));
}

function partsOf(node: RootContent, definitions: Definitions): Part[] {
  switch (node.type) {
    case "definition":
    case "thematicBreak":
      return [];
    case "heading":
      return [{ kind: "heading", text: textOf(node, definitions) }];
    case "code":
      return [{ kind: "code", text: node.value }];
    case "list":
      return [{ kind: "list", items: itemsOf(node, 0, definitions) }];
    case "table":
      return withRest(tableOf(node, definitions), node.children.length - 1, "row");
    case "blockquote": {
      const spans = spansOf(node, definitions);
      const footnote = propertyOf(node, "label");
      if (footnote) return [{ kind: "list", items: [{ marker: `[${footnote}]`, depth: 0, spans }] }];
      return [{ kind: "paragraph", spans, isQuote: true }];
    }
    default:
      return [{ kind: "paragraph", spans: spansOf(node, definitions) }];
  }
}

function itemsOf({ ordered, start, children }: List, depth: number, definitions: Definitions): ListItem[] {
  return children.flatMap((item, at) => {
    const bullet = ordered ? `${(start ?? 1) + at}.` : "•";
    const marker = typeof item.checked === "boolean" ? (item.checked ? "☑" : "☐") : bullet;
    const own = item.children.filter(({ type }) => type !== "list");
    const lists = item.children.filter((child) => child.type === "list");
    return [
      {
        marker,
        depth: Math.min(depth, DEEPEST_LIST),
        spans: spansOf({ ...item, children: own }, definitions),
      },
      ...lists.flatMap((list) => itemsOf(list, depth + 1, definitions)),
    ];
  });
}

function tableOf({ children }: Table, definitions: Definitions): PartOf<"table"> {
  const [labels = [], ...items] = children
    .slice(0, MOST_ROWS + 1)
    .map((row) => row.children.map((cell) => textOf(cell, definitions)));
  const isNumeric = (at: number): boolean => items.every((row) => !row[at] || readQuantity(row[at]) !== null);
  const columns = labels.map((label, at) => ({ label, isNumeric: isNumeric(at) }));
  return { kind: "table", columns, items: items.map((row) => row.slice(0, labels.length)) };
}

function textOf(node: Nodes, definitions: Definitions): string {
  return spansOf(node, definitions)
    .map(({ text, address }) => address ?? text)
    .join("");
}

/** What `prepare` left on a formula, a footnote or a footnote's mark. */
function propertyOf({ data }: Nodes, name: "source" | "label"): string | undefined {
  return (data as { hProperties?: Record<string, string> } | undefined)?.hProperties?.[name];
}

function spansOf(node: Nodes, definitions: Definitions, style?: Span["style"]): Span[] {
  const inside = (inner = style, between?: string): Span[] =>
    ("children" in node ? node.children : []).flatMap((child, at) => [
      ...(between && at > 0 ? [{ text: between }] : []),
      ...spansOf(child, definitions, inner),
    ]);

  switch (node.type) {
    case "break":
      return [{ text: "\n" }];
    case "code":
    case "inlineCode":
      return [{ text: node.value, style: "code" }];
    case "strong":
    case "emphasis":
    case "delete": {
      const [formula, footnote] = [propertyOf(node, "source"), propertyOf(node, "label")];
      if (formula) return [{ text: formula, style: "code" }];
      if (footnote) return [{ text: `[${footnote}]` }];
      // A span has one style, and only a struck one changes what the words mean.
      return inside(style === "struck" ? style : STYLES[node.type]);
    }
    case "link":
      return withAddress(inside(), node.url);
    case "linkReference":
      return withAddress(inside(), definitions.get(node.identifier));
    case "image":
      return withAddress([{ text: node.alt || "Image" }], node.url);
    case "imageReference":
      return withAddress([{ text: node.alt || "Image" }], definitions.get(node.identifier));
    case "paragraph":
    case "heading":
    case "tableCell":
      return inside();
    default:
      return "value" in node
        ? [{ text: node.value, style }]
        : inside(style, node.type === "tableRow" ? " · " : "\n");
  }
}

/** A link's words stay words. Its host follows them, and only that can be clicked, so a reader sees where it leads. */
function withAddress(words: Span[], written = ""): Span[] {
  const url = written.length <= LONGEST_ADDRESS ? URL.parse(written) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return words;
  // A chat would take any of these for the end of the address.
  const address = url.href.replace(/[()*|]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  const said = words.map(({ text }) => text).join("");
  if (said === written || `http://${said}` === written)
    return [{ text: url.origin + clip(url.href.slice(url.origin.length), 60), address }];
  return [...words, { text: " (" }, { text: url.host, address }, { text: ")" }];
}
