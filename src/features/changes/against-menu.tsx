import { Check, ChevronDown } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Menu, MenuItem, MenuLabel } from "@/ui/menu";
import { type Entry, EntryName } from "./entry-name";

interface AgainstMenuProps {
  reportId: string;
  seriesId: string;
  against: Entry | null;
  onChoose: (id: string) => void;
}

export function AgainstMenu(props: AgainstMenuProps): ReactNode {
  const trigger = (
    <Button variant="ghost" size="sm" className="font-normal">
      {props.against ? (
        <span>
          Compared with <EntryName entry={props.against} inSentence />
        </span>
      ) : (
        "Compare with…"
      )}
      <ChevronDown className="size-3.5 print:hidden" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <Choices {...props} />
    </Menu>
  );
}

/** Mounted, and so fetched, only once the menu opens. */
function Choices({ reportId, seriesId, against, onChoose }: AgainstMenuProps): ReactNode {
  const list = trpc.series.reports.useInfiniteQuery(
    { id: seriesId, limit: 30 },
    { getNextPageParam: (page) => page.next_cursor },
  );
  if (!list.data) return <MenuLabel>{list.error?.message ?? "Loading…"}</MenuLabel>;

  function showEarlier(event: MouseEvent): void {
    event.preventDefault();
    void list.fetchNextPage();
  }

  return (
    <>
      {list.data.pages
        .flatMap((page) => page.reports)
        .map((entry) => (
          <MenuItem key={entry.id} disabled={entry.id === reportId} onSelect={() => onChoose(entry.id)}>
            <span className="shrink-0 tabular-nums">
              <EntryName entry={entry} />
            </span>
            <span className="mr-auto truncate text-faint">
              {entry.id === reportId ? "This report" : entry.title}
            </span>
            {entry.id === against?.id && <Check className="shrink-0" />}
          </MenuItem>
        ))}
      {list.hasNextPage && <MenuItem onSelect={showEarlier}>Earlier reports…</MenuItem>}
    </>
  );
}
