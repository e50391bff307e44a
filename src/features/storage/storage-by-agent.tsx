"use client";

import { Database } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { countOf, formatNumber } from "@/core/values/format";
import { type Outputs, trpc } from "@/features/api/trpc";
import { REPORT_EVENTS, useLiveRefresh } from "@/features/live/use-live-refresh";
import { Card } from "@/ui/card";
import { Section } from "@/ui/headings";
import { LoadMore } from "@/ui/load-more";
import { EmptyState, PendingState } from "@/ui/states";
import { Table, Td, Th } from "@/ui/table";
import { formatBytes } from "./format-bytes";

const PAGE = 100;

export function StorageByAgent(): ReactNode {
  const query = trpc.admin.storage.useQuery(undefined, { staleTime: 0 });
  useLiveRefresh(REPORT_EVENTS, query.refetch);
  const { data } = query;
  const total = data ? `${formatBytes(data.bytes)} in ${countOf(data.reports, "report")}. ` : "";

  return (
    <Section title="Storage by agent" description={`${total}Sizes are of payloads; indexes take more.`}>
      {!data ? (
        <PendingState query={query} />
      ) : data.reports > 0 ? (
        <UsageTable agents={data.agents} />
      ) : (
        <Card>
          <EmptyState icon={Database} title="Nothing is stored yet">
            Agents appear here once they have filed.
          </EmptyState>
        </Card>
      )}
    </Section>
  );
}

function UsageTable({ agents }: Pick<Outputs["admin"]["storage"], "agents">): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const largest = agents[0]?.bytes ?? 0;
  return (
    <>
      <Table label="Storage by agent">
        <thead>
          <tr>
            <Th>Agent</Th>
            <Th end>Reports</Th>
            <Th end>Size</Th>
            <Th aria-hidden className="w-2/5 max-sm:hidden" />
          </tr>
        </thead>
        <tbody>
          {agents.slice(0, shown).map(({ name, reports, bytes }) => (
            <tr key={name}>
              <Td>
                <Link
                  href={`/agents/${name}`}
                  prefetch={false}
                  className="font-medium wrap-anywhere hover:underline"
                >
                  {name}
                </Link>
              </Td>
              <Td end>{formatNumber(reports)}</Td>
              <Td end className="whitespace-nowrap">
                {formatBytes(bytes)}
              </Td>
              <Td aria-hidden className="max-sm:hidden">
                <div
                  className="h-1.5 min-w-1.5 rounded-full bg-accent-solid"
                  style={{ width: `${(100 * bytes) / largest}%` }}
                />
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
      {shown < agents.length && (
        <LoadMore key={shown} className="mt-2" onNear={() => setShown(shown + PAGE)} />
      )}
    </>
  );
}
