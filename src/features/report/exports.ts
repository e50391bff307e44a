import type { Listing } from "@/features/blocks/paging/use-pages";
import { zoneFor } from "@/ui/time/search-zone";

export type ExportFormat = "csv" | "xlsx" | "md" | "json";

/** The block to export and, to export it as shown, its sort and filter. */
export function exportUrl(id: string, format: ExportFormat, listing?: Listing): string {
  const given = Object.entries({ format, ...listing, ...zoneFor(listing?.search) }).filter(
    ([, value]) => value !== undefined,
  );
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `/api/reports/${id}/export?${query}`;
}

export async function exportedText(id: string, format: ExportFormat): Promise<string> {
  const response = await fetch(exportUrl(id, format));
  if (!response.ok) throw new Error(((await response.json()) as { message: string }).message);
  return response.text();
}
