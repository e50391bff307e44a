import clsx from "clsx";
import Link from "next/link";
import { memo, type ReactNode } from "react";
import { countOf } from "@/features/blocks/values/wording";
import { SeriesCard } from "./series-card";
import { type AgentGroup, SubjectsCard } from "./subjects-card";

export const COLUMNS = "grid grid-flow-dense grid-cols-1 gap-x-3 gap-y-5 @2xl:grid-cols-2 @5xl:grid-cols-3";
/** An agent takes as many columns as it has cards, so that agents with one share a row. */
const SPANS = ["", "@2xl:col-span-2", "col-span-full"];

export const AgentCards = memo(function AgentCards({ agent }: { agent: AgentGroup }): ReactNode {
  const { name, cards, can_manage, type_count } = agent;
  return (
    <section
      aria-label={name}
      className={clsx(
        "grid grid-cols-subgrid grid-rows-[auto_1fr] gap-y-1.5",
        SPANS[Math.min(cards.length, SPANS.length) - 1],
      )}
    >
      <div className="col-span-full flex items-baseline gap-2 text-sm">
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
      </div>
      <div className="col-span-full grid grid-cols-subgrid gap-y-3">
        {cards.map((card) =>
          card.series_count === 1 && card.series[0] ? (
            <SeriesCard key={card.report_type} series={card.series[0]} canManage={can_manage} />
          ) : (
            <SubjectsCard key={card.report_type} card={card} agent={name} />
          ),
        )}
      </div>
    </section>
  );
});
