import { useQueryState } from "nuqs";
import { trpc } from "@/features/api/trpc";
import { IMMUTABLE } from "@/features/blocks/paging/use-pages";
import { useBlockScope } from "@/features/blocks/scope";
import { zoneFor } from "@/ui/time/reader-zone";
import { useDebounced } from "@/ui/use-debounced";

const TYPING_MS = 200;

/** The search that the report was opened from, and the part of this block to go to, if the best match is in it. */
export function useSearchHit(block: string): { search: string; part?: number } {
  const { reportId } = useBlockScope();
  const [typed] = useQueryState("search", { defaultValue: "" });
  const search = useDebounced(typed, TYPING_MS);
  const { data } = trpc.views.find.useQuery(
    { id: reportId, search, ...zoneFor(search) },
    { ...IMMUTABLE, enabled: search !== "" },
  );
  return { search, part: data?.hit?.block === block ? data.hit.part : undefined };
}
