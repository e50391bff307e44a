import { oneLine } from "./clean";
import { COLOURS, element, FONT, layout, linkHtml, MONOSPACE, QUIET, spansHtml, textHtml } from "./html";
import { recordOf } from "./lines";
import type { Figure, Headline, Part, PartOf, Tone } from "./message";

const BELOW = "margin:0 0 14px";
const RULE = `border-top:1px solid ${COLOURS.line}`;
/** About how many characters of a table fit across a phone. */
const PHONE_WIDTH = 46;

export const TONE_COLOURS: Record<Tone, string> = {
  error: COLOURS.danger,
  warning: COLOURS.warning,
  question: COLOURS.accent,
  ok: COLOURS.ok,
  dismissed: COLOURS.faint,
  report: COLOURS.faint,
  reply: COLOURS.faint,
  plain: COLOURS.faint,
};

export function partHtml(part: Part): string {
  switch (part.kind) {
    case "heading":
      return element("h2", "margin:22px 0 8px;font-size:16px;line-height:22px", textHtml(part.text));
    case "paragraph": {
      const quote = part.isQuote ? `;padding-left:12px;border-left:3px solid ${COLOURS.line}` : "";
      return element("p", BELOW + quote, spansHtml(part.spans), 'dir="auto"');
    }
    case "code": {
      const code = textHtml(part.text.replaceAll("\t", "  ")).replace(/(?<=^|<br>| ) /g, "&nbsp;");
      const style = `padding:10px 12px;line-height:19px;${MONOSPACE}`;
      return layout([element("td", style, code, `bgcolor="${COLOURS.canvas}"`)], BELOW);
    }
    case "list": {
      const items = part.items.map(({ marker, depth, spans }) => {
        const style = `margin:0 0 4px ${22 * (depth + 1)}px;text-indent:-${marker.length > 1 ? 18 : 11}px`;
        return element("p", style, `${textHtml(marker)}&nbsp;${spansHtml(spans)}`);
      });
      return element("div", BELOW, items.join("\n"));
    }
    case "numbers":
      return numbersHtml(part.items);
    case "table":
      return fitsPhone(part) ? tableHtml(part) : recordsHtml(part);
    case "headlines":
      return layout(part.items.map(headlineHtml), BELOW);
  }
}

function numbersHtml(figures: Figure[]): string {
  const across = figures.length !== 4 && figures.every(({ value }) => value.length <= 8) ? 3 : 2;
  const cells = figures.map(({ label, value, note }) => {
    const size = value.length > 16 ? "" : "font-size:20px;line-height:28px;";
    const content = [
      element("div", QUIET, textHtml(label)),
      element("div", `${size}font-weight:bold`, textHtml(value)),
      note ? element("div", QUIET, textHtml(note)) : "",
    ];
    const attributes = `valign="top" width="${Math.floor(100 / across)}%"`;
    return element("td", "padding:0 10px 12px 0", content.join(""), attributes);
  });
  const rows = cells.flatMap((_, at) => (at % across === 0 ? cells.slice(at, at + across).join("") : []));
  return layout(rows, "margin:0 0 4px");
}

/** Mail cannot scroll sideways. Text can wrap, but only between words. */
function fitsPhone({ columns, items }: PartOf<"table">): boolean {
  const longestWord = (text: string): number => Math.max(...text.split(" ").map(({ length }) => length));
  const widthOf = (cell: string): number => Math.max(longestWord(cell), cell.length / 3);
  const widths = columns.map(({ label, isNumeric }, at) => {
    const cells = items.map((row) => row[at] ?? "");
    return Math.max(longestWord(label), ...cells.map((cell) => (isNumeric ? cell.length : widthOf(cell))));
  });
  return widths.reduce((sum, width) => sum + width + 1, 0) <= PHONE_WIDTH;
}

function tableHtml({ columns, items }: PartOf<"table">): string {
  const rowHtml = (name: string, style: string, cells: string[]): string => {
    const html = columns.map(({ isNumeric }, at) => {
      const text = isNumeric ? (cells[at] ?? "").replaceAll(" ", "\u00a0") : (cells[at] ?? "");
      const content = textHtml(name === "th" ? (cells[at] ?? "") : text);
      const padding = `padding:6px 0 6px ${at === 0 ? 0 : 8}px`;
      return element(name, `${padding};${style}`, content, `align="${isNumeric ? "right" : "left"}"`);
    });
    return `<tr valign="top">${html.join("")}</tr>`;
  };
  const labels = columns.map(({ label }) => label);
  const rows = [
    rowHtml("th", `${QUIET};font-weight:normal`, labels),
    ...items.map((row) => rowHtml("td", RULE, row)),
  ];
  // Its columns were measured to fit, so no word needs breaking.
  const style = `${BELOW};${FONT};font-size:13px;line-height:19px;word-break:normal`;
  return element("table", style, rows.join("\n"), 'width="100%" cellpadding="0" cellspacing="0"');
}

function recordsHtml(table: PartOf<"table">): string {
  const rows = table.items.map((row) => {
    const { name, details } = recordOf(table, row);
    const content =
      element("strong", "", textHtml(name)) +
      element("div", "font-size:13px;line-height:19px", spansHtml(details));
    return element("td", `padding:8px 0;${RULE}`, content);
  });
  return layout(rows, BELOW);
}

function headlineHtml({ tone, label, title, about, link }: Headline): string {
  const words = (label ? `${element("strong", "", textHtml(`${label}:`))} ` : "") + textHtml(oneLine(title));
  const source = textHtml(oneLine(about ?? ""));
  const below = [source, link && linkHtml(textHtml(link.label), link.url)].filter(Boolean).join(" · ");
  const cell = `padding:8px 0;${RULE}`;
  return (
    element("td", `${cell};color:${TONE_COLOURS[tone]}`, MARKS[tone], 'valign="top" width="22"') +
    element("td", cell, element("div", "", words) + element("div", QUIET, below))
  );
}

/** Each has its own shape, so that colour alone says nothing. */
const MARKS: Record<Tone, string> = {
  error: "●",
  warning: "▲",
  question: "<strong>?</strong>",
  ok: "✓",
  dismissed: "–",
  report: "•",
  reply: "•",
  plain: "•",
};
