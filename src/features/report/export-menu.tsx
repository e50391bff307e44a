import {
  Copy,
  Download,
  FileJson,
  FileSpreadsheet,
  FileText,
  Link,
  type LucideIcon,
  Printer,
  Sheet,
} from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { Block, BlockOf } from "@/core/view/blocks";
import { useFilterText } from "@/features/blocks/paging/use-filter";
import type { Listing } from "@/features/blocks/paging/use-pages";
import { useSort } from "@/features/blocks/table/use-sort";
import { countOf } from "@/features/blocks/values/wording";
import { Button } from "@/ui/button";
import { copyText } from "@/ui/copy-button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/ui/menu";
import { exportedText, exportUrl } from "./exports";

interface ExportMenuProps {
  id: string;
  blocks: Block[];
  onPrint: () => void;
}

async function copy(source: Parameters<typeof copyText>[0]): Promise<void> {
  if (await copyText(source)) toast("Copied to the clipboard");
}

export function ExportMenu({ id, blocks, onPrint }: ExportMenuProps): ReactNode {
  const tables = blocks.filter((block) => block.kind === "table");
  return (
    <Menu
      trigger={
        <Button variant="ghost" className="px-2!">
          <Download />
          <span className="@max-md:sr-only">Export</span>
        </Button>
      }
    >
      {tables.map((table) => (
        <TableExports key={table.id} id={id} table={table} />
      ))}
      <MenuLabel>Whole report</MenuLabel>
      <DownloadItem href={exportUrl(id, "md")} icon={FileText} label="Markdown" />
      <DownloadItem href={exportUrl(id, "json")} icon={FileJson} label="JSON" />
      <MenuItem onSelect={onPrint}>
        <Printer /> Print or save as PDF
      </MenuItem>
      <MenuSeparator />
      <MenuItem onSelect={() => copy(() => exportedText(id, "md"))}>
        <Copy /> Copy as Markdown
      </MenuItem>
      <MenuItem onSelect={() => copy(`${location.origin}/reports/${id}`)}>
        <Link /> Copy link
      </MenuItem>
    </Menu>
  );
}

/** A table that is filtered or sorted can be had as it is shown, or whole. */
function TableExports({ id, table }: { id: string; table: BlockOf<"table"> }): ReactNode {
  const { sort, order } = useSort(table);
  const search = useFilterText(id, table.id, table.row_count)[0].trim() || undefined;
  const name = table.title ?? "Table";
  const formats = (listing: Listing, which = ""): ReactNode => (
    <>
      <DownloadItem href={exportUrl(id, "csv", listing)} icon={Sheet} label={`CSV${which}`} />
      <DownloadItem href={exportUrl(id, "xlsx", listing)} icon={FileSpreadsheet} label={`Excel${which}`} />
    </>
  );
  const shown = [search && "filtered", sort !== undefined && "sorted"].filter(Boolean).join(" and ");
  return (
    <>
      <MenuLabel>{shown ? `${name}, ${shown}` : name}</MenuLabel>
      {shown && formats({ block: table.id, sort, order, search }, ", as shown")}
      {formats({ block: table.id }, shown && `, whole table (${countOf(table.row_count, "row")})`)}
      <MenuSeparator />
    </>
  );
}

function DownloadItem({
  href,
  icon: Icon,
  label,
}: {
  href: string;
  icon: LucideIcon;
  label: string;
}): ReactNode {
  return (
    <MenuItem asChild>
      <a href={href} download>
        <Icon /> {label}
      </a>
    </MenuItem>
  );
}
