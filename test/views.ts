import type { WholeBlock } from "@/core/view/view";

/** A block on one line: its kind, its title, its columns and its content. */
export function outline(block: WholeBlock): string {
  const head = block.title === null ? block.kind : `${block.kind} <${block.title}>`;
  return `${head} ${contentOf(block)}`;
}

function contentOf(block: WholeBlock): string {
  const list = (items: object[]) =>
    items
      .map((item) =>
        Object.values(item)
          .filter((each) => each !== null)
          .map(plain)
          .join(" "),
      )
      .join("; ");
  switch (block.kind) {
    case "table":
      return `(${block.columns.map(({ label, type }) => `${label}:${type}`).join(", ")}) ${plain(block.rows)}`;
    case "chart":
      return `${block.plot.style} ${list(block.plot.points)}`;
    case "kpi":
      return list(block.tiles);
    case "timeline":
      return list(block.events);
    case "facts":
      return list(block.items);
    case "markdown":
      return block.text;
    case "json":
      return plain(block.value);
  }
}

function plain(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value).replaceAll('"', "'");
}
