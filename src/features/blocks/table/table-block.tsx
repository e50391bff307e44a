import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useRef } from "react";
import type { BlockOf } from "@/core/view/blocks";
import { BlockSection } from "@/features/blocks/block-section";
import { CHART_STYLES, LazyChart, stylesOf } from "@/features/blocks/chart/chart-block";
import { PagedList } from "@/features/blocks/paging/paged-list";
import { useFilter } from "@/features/blocks/paging/use-filter";
import { useBlockScope } from "@/features/blocks/scope";
import { shareOf } from "@/features/blocks/values/wording";
import { Segmented } from "@/ui/segmented";
import { DataTable } from "./data-table";
import { ROW_HEIGHT } from "./table-row";
import { useSort } from "./use-sort";

const FORMS = [{ value: "table", label: "Table" }, ...CHART_STYLES] as const;
const formParser = parseAsStringLiteral(FORMS.map(({ value }) => value)).withDefault("table");

interface TableBlockProps {
  block: BlockOf<"table">;
  offersChart: boolean;
  /** How many rows to draw, if not all. */
  limit?: number;
}

export function TableBlock({ block, offersChart, limit }: TableBlockProps): ReactNode {
  const [form, setForm] = useQueryState(`as.${block.id}`, formParser);
  const { search, field } = useFilter(block.id, block.row_count, "Filter rows");
  const { annotations } = useBlockScope();
  const sorting = useSort(block);
  const scroller = useRef<HTMLDivElement>(null);

  const plot = offersChart && block.plot;
  const chart = plot && form !== "table" && <LazyChart plot={plot} style={form} />;
  return (
    <PagedList
      scroller={scroller}
      listing={{ block: block.id, sort: sorting.sort, order: sorting.order, search }}
      sent={{ rows: block.rows, total: block.row_count, totals: block.totals }}
      height={ROW_HEIGHT}
    >
      {(list) => (
        <BlockSection
          title={block.title}
          count={shareOf(chart ? block.row_count : list.total, block.row_count, "row")}
          controls={
            <>
              {annotations?.tableControls?.(block)}
              {!chart && field}
              {plot && (
                <Segmented
                  label="Show as"
                  value={form}
                  options={[FORMS[0], ...stylesOf(plot)]}
                  onChange={setForm}
                />
              )}
            </>
          }
        >
          {chart || (
            <DataTable
              block={block}
              list={{ ...list, slots: list.slots.slice(0, limit) }}
              sorting={sorting}
              scroller={scroller}
            />
          )}
        </BlockSection>
      )}
    </PagedList>
  );
}
