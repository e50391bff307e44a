import { ArrowRight, Check } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Item } from "@/core/attention/item";
import { findingOf } from "@/core/attention/sentences";
import { totalText } from "@/features/attention/attention-count";
import { itemHref, KindIcon, labelOf, sourceOf } from "@/features/attention/kinds";
import { Group } from "./group";
import { Row, ROW } from "./row";
import type { News } from "./use-catch-up";

/** The items that have a row. Where none was open, the first to open takes the place of "Nothing needs you". */
export function listedItems(drawn: Item[], { open }: News): Item[] {
  return drawn.length > 0 ? drawn : open.slice(0, 1);
}

/** Each row keeps its place as its item changes or closes. */
export function NeedsYou({ drawn, news }: { drawn: Item[]; news: News }): ReactNode {
  const isComplete = news.open.length === news.open_count;
  const rows = listedItems(drawn, news).map((listed) => {
    const present = news.open.find(({ id }) => id === listed.id);
    const item = present ?? listed;
    const isOver = !present && isComplete;
    return (
      <Row
        key={item.id}
        icon={isOver ? <Done /> : <KindIcon item={item} />}
        href={itemHref(item)}
        finding={findingOf(item)}
        seriesId={item.series_id}
        source={`${isOver ? "No longer open" : labelOf(item)} · ${sourceOf(item)}`}
        at={item.opened_at}
        isOneLine={drawn.length === 0}
        isOver={isOver}
      />
    );
  });
  const all = news.open_count > 0 && (
    <Link href="/attention" prefetch={false} className="flex items-center gap-0.5 rounded-xs hover:text-ink">
      {totalText(news.open_count)} open <ArrowRight className="size-3" />
    </Link>
  );
  return (
    <Group
      title="Needs you"
      aside={all}
      first={5}
      rows={rows.length > 0 ? rows : [<NothingOpen key="none" />]}
    />
  );
}

function NothingOpen(): ReactNode {
  return (
    <li className={ROW}>
      <Done />
      <div className="min-w-0 flex-1">
        <p>Nothing needs you</p>
        <p className="truncate text-xs text-faint">Questions, warnings and late reports appear here</p>
      </div>
    </li>
  );
}

function Done(): ReactNode {
  return (
    <span className="grid size-7 shrink-0 place-content-center rounded-md bg-ok-soft text-ok">
      <Check />
    </span>
  );
}
