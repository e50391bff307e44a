import type { WholeBlock } from "@/core/view/view";

/** Fields that say how a value was written or read, which the tests of values look at. */
const ON_READING = ["text", "decimal", "readings", "written", "time", "in_label"];

/** A block on one line: its kind, its title, its columns and its content. */
export function outline(block: WholeBlock): string {
  const head = block.title === null ? block.kind : `${block.kind} <${block.title}>`;
  return `${head} ${contentOf(block)}`;
}

function contentOf(block: WholeBlock): string {
  const list = (items: object[]) =>
    items
      .map((item) =>
        Object.entries(item)
          .filter(([name, each]) => each !== null && !ON_READING.includes(name))
          .map(([, each]) => plain(each))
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
