import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { PAGE_SIZE } from "@/core/view/page-size";
import { trpc } from "@/features/api/trpc";
import { useBlockScope } from "@/features/blocks/scope";
import { SearchField } from "@/ui/text-field";
import { zoneFor } from "@/ui/time/reader-zone";
import { useDebounced } from "@/ui/use-debounced";
import { IMMUTABLE } from "./use-pages";

/** Fewer entries than this are read faster than filtered. */
const WORTH_FILTERING = 4;

interface Filter {
  /** What to ask the server for, once typing has paused. */
  search: string | undefined;
  field: ReactNode;
}

/** A block's filter, kept in the URL. It starts as the page's own search, if that finds anything here. */
export function useFilterText(
  reportId: string,
  block: string,
  total: number,
): [string, (text: string) => void] {
  const [typed, setTyped] = useQueryState(`filter.${block}`);
  const [pageSearch] = useQueryState("search", { defaultValue: "" });

  const mayInherit = typed === null && pageSearch !== "" && total >= WORTH_FILTERING;
  const found = trpc.views.rows.useQuery(
    { id: reportId, block, search: pageSearch, ...zoneFor(pageSearch), offset: 0, limit: PAGE_SIZE },
    { ...IMMUTABLE, enabled: mayInherit },
  );
  return [
    typed ?? (mayInherit && found.data?.total ? pageSearch : ""),
    // An emptied filter is remembered, or the page's search would fill it again.
    (text) => void setTyped(text || (pageSearch ? "" : null)),
  ];
}

export function useFilter(block: string, total: number, label: string): Filter {
  const [text, setText] = useFilterText(useBlockScope().reportId, block, total);
  const field = (total >= WORTH_FILTERING || text !== "") && (
    <SearchField
      label={label}
      placeholder="Filter"
      maxLength={1000}
      className="w-44"
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
  return { search: useDebounced(text.trim(), 150) || undefined, field };
}
