import { trpc } from "@/features/api/trpc";
import type { Listing } from "@/features/blocks/paging/use-pages";
import { zoneFor } from "@/ui/time/reader-zone";
import { toastFailure } from "@/ui/toast-failure";

type ExportFormat = "csv" | "xlsx" | "md" | "json";

export interface Exports {
  /** `listing` is the block to export and, to export it as shown, its sort and filter. */
  save(format: ExportFormat, listing?: Listing): void;
  text(format: ExportFormat): Promise<string>;
}

function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  URL.revokeObjectURL(href);
}

/** Files come through the API's client and not from an address, because a visitor's token may be in no URL. */
export function useExports(id: string, isPublic = false): Exports {
  const { client } = trpc.useUtils();

  async function load(format: ExportFormat, listing?: Listing): Promise<File> {
    const input = { id, format, public: isPublic, ...listing, ...zoneFor(listing?.search) };
    const { filename, content_type, base64 } = await client.views.export.query(input);
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    return new File([bytes], filename ?? "report", { type: content_type });
  }

  return {
    save: (format, listing) => void load(format, listing).then(saveFile, toastFailure),
    text: async (format) => (await load(format)).text(),
  };
}
