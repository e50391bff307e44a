const UNITS = ["B", "kB", "MB", "GB", "TB"];

/** "940 B", "1.2 MB" */
export function formatBytes(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), UNITS.length - 1);
  return `${(rounded / 1000 ** power).toLocaleString("en-US", { maximumFractionDigits: 1 })} ${UNITS[power]}`;
}
