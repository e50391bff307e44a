import { Fragment, type ReactNode } from "react";
import { type Match, matchesIn, patternsOf } from "@/core/search/matches";

export function Highlight({ text, matches }: { text: string; matches: Match[] }): ReactNode {
  return (
    <bdi>
      {matches.map(({ start, end }, index) => (
        <Fragment key={start}>
          {text.slice(matches[index - 1]?.end ?? 0, start)}
          <mark className="rounded-xs bg-accent/20 text-ink">{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(matches.at(-1)?.end ?? 0)}
    </bdi>
  );
}

/** A title with the words of a search marked. */
export function FoundTitle({ title, search }: { title: string; search: string | null }): ReactNode {
  return <Highlight text={title} matches={search ? matchesIn(title, patternsOf(search)) : []} />;
}
