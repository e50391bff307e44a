import type { ReactNode } from "react";
import { SECOND } from "@/core/time";
import { trpc } from "@/features/api/trpc";
import { Badge } from "@/ui/badge";
import { EmptyState, PendingState } from "@/ui/states";
import { Table, Td, Th } from "@/ui/table";
import { DateTime } from "@/ui/time/date-time";
import { RelativeTime } from "@/ui/time/relative-time";

const STATUSES = {
  delivered: { tone: "ok", label: "Delivered" },
  pending: { tone: "neutral", label: "Waiting" },
  skipped: { tone: "neutral", label: "Skipped" },
  failed: { tone: "danger", label: "Failed" },
} as const;

export function DeliveryLog({ webhookId }: { webhookId: string }): ReactNode {
  const query = trpc.webhooks.deliveries.useQuery(
    { id: webhookId },
    { staleTime: 0, refetchInterval: 3 * SECOND },
  );
  const { data } = query;
  if (!data) return <PendingState query={query} />;
  if (data.deliveries.length === 0)
    return <EmptyState title="Nothing has been sent yet">Send a test to try it out.</EmptyState>;

  return (
    <Table label="Deliveries">
      <thead>
        <tr>
          <Th>Event</Th>
          <Th>Result</Th>
          <Th end>When</Th>
        </tr>
      </thead>
      <tbody>
        {data.deliveries.map(({ id, status, attempts, next_attempt_at, ...delivery }) => (
          <tr key={id}>
            <Td>
              {delivery.event}
              {delivery.agent_name && (
                <span className="block text-xs wrap-anywhere text-faint">
                  {delivery.agent_name} · {delivery.report_type}
                </span>
              )}
            </Td>
            <Td>
              <span className="flex flex-wrap items-center gap-x-2">
                <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
                <span className="text-muted">{delivery.last_result}</span>
              </span>
              {next_attempt_at && attempts > 0 && (
                <span className="text-xs text-faint">
                  Attempt {attempts + 1} is due <DateTime at={next_attempt_at} />
                </span>
              )}
            </Td>
            <Td end className="whitespace-nowrap text-muted">
              <RelativeTime at={delivery.created_at} />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
