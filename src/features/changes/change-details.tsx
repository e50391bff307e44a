import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Span } from "@/core/changes/changes";
import { gist } from "@/features/blocks/values/cell";
import { NO_VALUE, tileText } from "@/features/blocks/values/wording";
import { Delta } from "@/features/trends/delta";
import { EventChanges } from "./event-changes";
import { Part, Rest } from "./part";
import { RowChanges } from "./row-changes";
import type { Changes } from "./use-series";

const MINUS = /([-−](?=[\d.\p{Sc}]|$))/u;

export function ChangeDetails({
  changes: { metrics, facts, tables, timelines, texts, other },
}: {
  changes: Changes;
}): ReactNode {
  return (
    <div className="space-y-5 rounded-b-lg border-t bg-surface p-3.5">
      {metrics.length + facts.length > 0 && (
        <Part title="Values">
          <dl className="grid grid-cols-[fit-content(45%)_1fr] gap-x-6 gap-y-1">
            {metrics.map(
              ({ field, label, before, after, unit, before_unit, before_text, after_text, good }) => (
                <Move
                  key={field}
                  label={label}
                  before={tileText({ label, value: before, unit: before_unit, text: before_text })}
                  after={tileText({ label, value: after, unit, text: after_text })}
                >
                  {unit === before_unit && <Delta before={before} after={after} unit={unit} good={good} />}
                </Move>
              ),
            )}
            {facts.map(({ label, before, after }) => (
              <Move
                key={label}
                label={label}
                before={gist(before) || NO_VALUE}
                after={gist(after) || NO_VALUE}
              />
            ))}
          </dl>
        </Part>
      )}
      {tables.map((table) => (
        <RowChanges key={table.block} table={table} />
      ))}
      {timelines.map((timeline) => (
        <EventChanges key={timeline.block} timeline={timeline} />
      ))}
      {texts.map(({ block, title, rewritten, edited, edits }) => (
        <Part key={block} title={title ?? "Text"}>
          {rewritten && (
            <p className="text-muted">Written afresh: the two texts have too little in common to compare.</p>
          )}
          {edits.map((spans, index) => (
            <Edit key={index} spans={spans} />
          ))}
          {!rewritten && <Rest count={edited - edits.length} noun="edit" />}
        </Part>
      ))}
      {other.map(({ block, title, gone }) => (
        <Part key={block} title={title ?? "Other content"}>
          <p className="text-muted">{gone ? "No longer in the report." : "Its JSON differs."}</p>
        </Part>
      ))}
    </div>
  );
}

function Move({
  label,
  before,
  after,
  children,
}: {
  label: string;
  before: string;
  after: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <>
      <dt className="wrap-anywhere text-muted">{label}</dt>
      <dd className="flex min-w-0 flex-wrap items-center gap-x-2 wrap-anywhere tabular-nums">
        <span className="text-muted">{before}</span>
        <ArrowRight role="img" aria-hidden={false} aria-label="to" className="size-3 text-faint" />
        <span className="font-medium">{after}</span>
        {children}
      </dd>
    </>
  );
}

function Edit({ spans }: { spans: Span[] }): ReactNode {
  return (
    <p dir="auto" className="mt-2 border-l-2 pl-3 wrap-anywhere whitespace-pre-wrap">
      {spans.map(({ kind, text }, index) => {
        // Markup is noise, unless it is what changed.
        if (kind === "same") return text.replace(/\*\*|^#{1,6} /gm, "");
        return kind === "added" ? (
          <ins key={index} className="rounded-xs bg-accent-soft px-0.5 text-accent no-underline">
            {text}
          </ins>
        ) : (
          <del key={index} className="px-0.5 text-faint">
            {/* A line through a minus sign would hide it, and an inline block takes no line. */}
            {text.split(MINUS).map((part, at) =>
              at % 2 === 1 ? (
                <span key={at} className="inline-block">
                  {part}
                </span>
              ) : (
                part
              ),
            )}
          </del>
        );
      })}
    </p>
  );
}
