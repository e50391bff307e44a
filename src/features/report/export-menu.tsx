import { Copy, Download, FileJson, FileSpreadsheet, FileText, Link, Printer, Sheet } from "lucide-react";
import type { ReactNode } from "react";
import { countOf } from "@/core/values/format";
import type { Block, BlockOf } from "@/core/view/blocks";
import { useFilterText } from "@/features/blocks/paging/use-filter";
import type { Listing } from "@/features/blocks/paging/use-pages";
import { useSort } from "@/features/blocks/table/use-sort";
import { Button } from "@/ui/button";
import { copyText } from "@/ui/copy-button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/ui/menu";
import { toast } from "@/ui/toast";
import { type Exports, useExports } from "./exports";

interface ExportMenuProps {
  id: string;
  blocks: Block[];
  onPrint: () => void;
  /** As a link's visitor has it. */
  isPublic?: boolean;
}

async function copy(source: Parameters<typeof copyText>[0]): Promise<void> {
  if (await copyText(source)) toast("Copied to the clipboard");
}

export function ExportMenu({ id, blocks, onPrint, isPublic }: ExportMenuProps): ReactNode {
  const exports = useExports(id, isPublic);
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
        <TableExports key={table.id} id={id} table={table} exports={exports} />
      ))}
      <MenuLabel>Whole report</MenuLabel>
      <MenuItem onSelect={() => exports.save("md")}>
        <FileText /> Markdown
      </MenuItem>
      <MenuItem onSelect={() => exports.save("json")}>
        <FileJson /> JSON
      </MenuItem>
      <MenuItem onSelect={onPrint}>
        <Printer /> Print or save as PDF
      </MenuItem>
      <MenuSeparator />
      <MenuItem onSelect={() => copy(() => exports.text("md"))}>
        <Copy /> Copy as Markdown
      </MenuItem>
      {!isPublic && (
        <MenuItem onSelect={() => copy(`${location.origin}/reports/${id}`)}>
          <Link /> Copy link
        </MenuItem>
      )}
    </Menu>
  );
}

/** A table that is filtered or sorted can be had as it is shown, or whole. */
function TableExports({
  id,
  table,
  exports,
}: {
  id: string;
  table: BlockOf<"table">;
  exports: Exports;
}): ReactNode {
  const { sort, order } = useSort(table);
  const search = useFilterText(id, table.id, table.row_count)[0].trim() || undefined;
  const name = table.title ?? "Table";
  const formats = (listing: Listing, which = ""): ReactNode => (
    <>
      <MenuItem onSelect={() => exports.save("csv", listing)}>
        <Sheet /> CSV{which}
      </MenuItem>
      <MenuItem onSelect={() => exports.save("xlsx", listing)}>
        <FileSpreadsheet /> Excel{which}
      </MenuItem>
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
