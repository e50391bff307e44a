import clsx from "clsx";
import Link from "next/link";
import { memo, type ReactNode } from "react";
import { countOf } from "@/core/values/format";
import { useChangeLines } from "./change-line";
import { MoreNew } from "./marks";
import { SeriesCard } from "./series-card";
import { type AgentGroup, SubjectsCard } from "./subjects-card";

export const COLUMNS = "grid grid-flow-dense grid-cols-1 gap-x-3 gap-y-5 @2xl:grid-cols-2 @5xl:grid-cols-3";
/** An agent takes as many columns as it has cards, so that agents with one share a row. */
const SPANS = ["", "@2xl:col-span-2", "col-span-full"];

export const AgentCards = memo(function AgentCards({ agent }: { agent: AgentGroup }): ReactNode {
  const { name, cards, can_manage, type_count, new_count } = agent;
  const lines = useChangeLines(cards.flatMap(({ series }) => series));
  const newOnCards = cards.reduce((sum, card) => sum + card.new_count, 0);
  return (
    <section
      aria-label={name}
      className={clsx(
        "grid grid-cols-subgrid grid-rows-[auto_1fr] gap-y-1.5",
        SPANS[Math.min(cards.length, SPANS.length) - 1],
      )}
    >
      <div className="col-span-full flex h-6 items-center gap-2 text-sm">
        <h2 className="truncate font-semibold">
          <Link href={`/agents/${name}`} prefetch={false} className="-outline-offset-2 hover:underline">
            {name}
          </Link>
        </h2>
        {type_count > cards.length && (
          <Link
            href={`/agents/${name}?tab=trends`}
            prefetch={false}
            className="shrink-0 text-xs text-muted hover:text-ink"
          >
            and {countOf(type_count - cards.length, "more type")}
          </Link>
        )}
        <MoreNew count={new_count - newOnCards} filters={{ agent_name: name }} />
      </div>
      <div className="col-span-full grid grid-cols-subgrid gap-y-3">
        {cards.map((card) =>
          card.series_count === 1 && card.series[0] ? (
            <SeriesCard key={card.report_type} series={card.series[0]} canManage={can_manage} lines={lines} />
          ) : (
            <SubjectsCard key={card.report_type} card={card} agent={name} lines={lines} />
          ),
        )}
      </div>
    </section>
  );
});
