import { History } from "lucide-react";
import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import type { AllRowsProps } from "./all-rows-list";
import { PARAMS, URL_KEYS } from "./params";

const AllRowsList = dynamic(async () => (await import("./all-rows-list")).AllRowsList);

/** A button that opens every row that the series has reported in this table. */
export function AllRows({ seriesId, table }: AllRowsProps): ReactNode {
  const [{ block }, setParams] = useQueryStates(PARAMS, { urlKeys: URL_KEYS, history: "push" });
  const trigger = (
    <Button variant="ghost" size="sm">
      <History /> All rows
    </Button>
  );
  return (
    <Dialog
      isInUrl
      wide="table"
      title={table.title ? `All rows: ${table.title}` : "All rows"}
      description="Every row in this series’ stored reports, as it was last seen."
      trigger={trigger}
      open={block === table.id}
      onOpenChange={(open) => setParams(open ? { block: table.id } : null)}
    >
      <AllRowsList seriesId={seriesId} table={table} />
    </Dialog>
  );
}
