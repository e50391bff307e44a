export function figure(value: number): string {
  return value.toLocaleString(
    "en",
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 2 },
  );
}

export const ratio = (value: number): string =>
  `${value.toLocaleString("en", { maximumSignificantDigits: 3 })}×`;

/** A measured ratio and its verdict against a floor or a ceiling. */
export function verdict(value: number, target: { atLeast: number } | { atMost: number }): string {
  if (Number.isNaN(value)) return "not measured";
  const isMet = "atLeast" in target ? value >= target.atLeast : value <= target.atMost;
  return isMet ? ratio(value) : `${ratio(value)} **missed**`;
}

/** As Markdown, ready for the docs. */
export function printTable(title: string, head: string[], rows: (string | number)[][]): void {
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n"));
}
