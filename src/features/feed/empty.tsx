import { BellOff, CheckCheck, FileText, SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useMutedSeries } from "@/features/trends/mute";
import { Button } from "@/ui/button";
import { EmptyState } from "@/ui/states";
import type { Filters } from "./filters";

interface EmptyProps {
  filters: Filters;
  agent?: string;
  onClear: () => void;
}

/** Says why a feed has no rows. */
export function Empty({ filters: { unread, ...others }, agent, onClear }: EmptyProps): ReactNode {
  const muted = useMutedSeries() ?? [];
  if (Object.values(others).some(Boolean))
    return (
      <EmptyState
        icon={SearchX}
        title="No reports match"
        action={<Button onClick={onClear}>Clear filters</Button>}
      >
        Any that do will appear here as they are filed.
      </EmptyState>
    );
  if (unread)
    return (
      <EmptyState
        icon={CheckCheck}
        title="Nothing is unread"
        action={<Button onClick={onClear}>Show all reports</Button>}
      >
        New reports will appear here as they are filed.
      </EmptyState>
    );
  if (!agent && muted.length > 0)
    return (
      <EmptyState icon={BellOff} title="No reports outside your muted series">
        The list of muted series is beside the filters.
      </EmptyState>
    );
  return <NoReports agent={agent} />;
}

function NoReports({ agent }: { agent?: string }): ReactNode {
  return agent ? (
    <EmptyState icon={FileText} title={`${agent} has no reports`}>
      They appear here as it files them. Its owner gets set-up to paste with each new key, under Keys.
    </EmptyState>
  ) : (
    <EmptyState
      icon={FileText}
      title="No reports yet"
      action={
        <Button asChild variant="primary">
          <Link href="/agents?add">Add an agent</Link>
        </Button>
      }
    >
      Reports appear here as they are filed, by your agents and by those shared with you.
    </EmptyState>
  );
}
