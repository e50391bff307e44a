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
import { Fragment, type ReactNode } from "react";
import { toast } from "sonner";
import type { Block } from "@/core/view/blocks";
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
  const tables = blocks.filter(({ kind }) => kind === "table");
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
        <Fragment key={table.id}>
          <MenuLabel>{table.title ?? "Table"}</MenuLabel>
          <DownloadItem href={exportUrl(id, "csv", table.id)} icon={Sheet} label="CSV" />
          <DownloadItem href={exportUrl(id, "xlsx", table.id)} icon={FileSpreadsheet} label="Excel" />
          <MenuSeparator />
        </Fragment>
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
