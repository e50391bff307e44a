"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { Json } from "@/core/json/value";
import { type Outputs, trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Section } from "@/ui/headings";
import { LoadMore } from "@/ui/load-more";
import { Select } from "@/ui/select";
import { EmptyState, PendingState } from "@/ui/states";
import { Table, Td, Th } from "@/ui/table";
import { TextField } from "@/ui/text-field";
import { RelativeTime } from "@/ui/time/relative-time";
import { useDebounced } from "@/ui/use-debounced";
import { describeEntry, phraseOf, SUBJECTS } from "./wording";

const words = parseAsString.withDefault("");
const TYPING_PAUSE = 250;

/** That time of day, where the reader is; undefined for no date. */
const momentOf = (day: string, time: string): string | undefined =>
  new Date(`${day}T${time}`).toJSON() ?? undefined;

export function AuditLog(): ReactNode {
  const [filters, setFilters] = useQueryStates({
    action: words,
    actor: words,
    target: words,
    from: words,
    to: words,
  });
  const actor = useDebounced(filters.actor.trim(), TYPING_PAUSE);
  const target = useDebounced(filters.target.trim(), TYPING_PAUSE);
  const query = trpc.admin.audit.useInfiniteQuery(
    {
      action: filters.action,
      actor,
      target,
      since: momentOf(filters.from, "00:00"),
      until: momentOf(filters.to, "24:00"),
    },
    { getNextPageParam: (page) => page.next_cursor, placeholderData: keepPreviousData, staleTime: 0 },
  );
  const entries = query.data?.pages.flatMap((page) => page.entries);

  const bind = (
    name: keyof typeof filters,
  ): { value: string; onChange(event: { target: { value: string } }): void } => ({
    value: filters[name],
    onChange: (event) => void setFilters({ [name]: event.target.value }),
  });

  return (
    <Section
      title="Audit log"
      description="Who changed access or settings, and who deleted what. Newest first."
    >
      <div className="mb-3 grid grid-cols-2 gap-2 sm:grid-cols-5">
        <Select label="What" className="max-sm:col-span-2" {...bind("action")}>
          <option value="">Everything</option>
          {Object.entries(SUBJECTS).map(([subject, label]) => (
            <option key={subject} value={subject}>
              {label}
            </option>
          ))}
        </Select>
        <TextField label="By" type="search" placeholder="Email" maxLength={256} {...bind("actor")} />
        <TextField
          label="About"
          type="search"
          placeholder="Agent or email"
          maxLength={256}
          {...bind("target")}
        />
        <TextField label="From" type="date" {...bind("from")} />
        <TextField label="To" type="date" {...bind("to")} />
      </div>

      {!entries ? (
        <PendingState query={query} rows={6} />
      ) : entries.length === 0 ? (
        <Card>
          <EmptyState
            icon={ScrollText}
            title="No entries match"
            action={<Button onClick={() => setFilters(null)}>Clear filters</Button>}
          />
        </Card>
      ) : (
        <Table label="Audit log">
          <thead>
            <tr>
              <Th>When</Th>
              <Th className="max-sm:hidden">By</Th>
              <Th>What</Th>
            </tr>
          </thead>
          <tbody>
            {entries.map((entry) => (
              <EntryRow key={entry.id} entry={entry} />
            ))}
          </tbody>
        </Table>
      )}
      {query.isFetchNextPageError ? (
        <PendingState query={{ error: query.error, refetch: query.fetchNextPage }} />
      ) : (
        query.hasNextPage && (
          <LoadMore key={entries?.at(-1)?.id} className="mt-2" onNear={query.fetchNextPage} />
        )
      )}
    </Section>
  );
}

function EntryRow({ entry }: { entry: Outputs["admin"]["audit"]["entries"][number] }): ReactNode {
  const { about, details } = describeEntry(entry.target, entry.detail as Json);
  return (
    <tr>
      <Td className="w-20 whitespace-nowrap text-muted sm:w-28">
        <RelativeTime at={entry.at} />
      </Td>
      <Td className="w-1/4 wrap-anywhere max-sm:hidden">{entry.actor}</Td>
      <Td className="wrap-anywhere">
        {phraseOf(entry.action)}:{" "}
        <span title={entry.target} className="font-medium">
          {about}
        </span>
        <span className="text-muted sm:hidden">, by {entry.actor}</span>
        <div className="text-xs text-muted">{details}</div>
      </Td>
    </tr>
  );
}
