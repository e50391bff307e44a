export function figure(value: number): string {
  return value.toLocaleString(
    "en",
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 2 },
  );
}

/** A measured ratio and its verdict against a floor or a ceiling. */
export function verdict(ratio: number, target: { atLeast: number } | { atMost: number }): string {
  if (Number.isNaN(ratio)) return "not measured";
  const isMet = "atLeast" in target ? ratio >= target.atLeast : ratio <= target.atMost;
  return `${ratio.toLocaleString("en", { maximumFractionDigits: ratio < 10 ? 2 : 0 })}×${isMet ? "" : " **missed**"}`;
}

/** As Markdown, ready for the docs. */
export function printTable(title: string, head: string[], rows: (string | number)[][]): void {
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n"));
}
