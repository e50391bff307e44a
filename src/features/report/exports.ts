export type ExportFormat = "csv" | "xlsx" | "md" | "json";

export function exportUrl(id: string, format: ExportFormat, block?: string): string {
  const query = new URLSearchParams(block === undefined ? { format } : { format, block });
  return `/api/reports/${id}/export?${query}`;
}

export async function exportedText(id: string, format: ExportFormat): Promise<string> {
  const response = await fetch(exportUrl(id, format));
  if (!response.ok) throw new Error(((await response.json()) as { message: string }).message);
  return response.text();
}
