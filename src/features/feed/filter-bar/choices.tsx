import { keepPreviousData } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { namespaceOf } from "@/core/report/type";
import { type Status, STATUSES } from "@/core/report/vocabulary";
import { trpc } from "@/features/api/trpc";
import { STATUS_LABELS } from "@/features/report/status-badge";
import { useDebounced } from "@/ui/use-debounced";
import type { Choice, ChoiceProps } from "./choice-list";
import { ChoiceList } from "./lazy-choice-list";

const MOST_CHOICES = 50;
const FRESH = { staleTime: 0, placeholderData: keepPreviousData };

function noteOn(
  query: { isPending: boolean; error: { message: string } | null },
  found: number,
): string | false {
  if (query.error) return query.error.message;
  if (query.isPending) return "Loading…";
  return found === 0 ? "None found." : found > MOST_CHOICES && "There are more. Type to narrow the list.";
}

export function AgentChoices(props: ChoiceProps<string>): ReactNode {
  const [text, onChange] = useState("");
  const search = useDebounced(text.trim(), 100) || undefined;
  const query = trpc.agents.list.useQuery({ search, limit: MOST_CHOICES + 1 }, FRESH);
  // Narrowed here too, so that Enter never takes an answer to what was typed before.
  const names = (query.data?.agents ?? []).map(({ name }) => name).filter(holds(text));
  return (
    <ChoiceList
      {...props}
      label="Find an agent"
      search={{ text, onChange }}
      choices={names.slice(0, MOST_CHOICES).map((value) => ({ value }))}
      note={noteOn(query, names.length)}
    />
  );
}

export function TypeChoices({ agent, ...props }: ChoiceProps<string> & { agent?: string }): ReactNode {
  const [text, onChange] = useState("");
  const query = trpc.reports.types.useQuery({ agent_name: agent }, FRESH);
  const types = withNamespaces(query.data?.report_types ?? []).filter(holds(text));
  const choiceOf = (value: string): Choice<string> => ({
    value,
    label: value.endsWith("*") ? (
      <>
        {value} <span className="ml-1 text-faint">whole namespace</span>
      </>
    ) : undefined,
  });
  return (
    <ChoiceList
      {...props}
      label="Find a type"
      search={{ text, onChange }}
      choices={types.slice(0, MOST_CHOICES).map(choiceOf)}
      note={noteOn(query, types.length)}
    />
  );
}

export function StatusChoices(props: ChoiceProps<Status>): ReactNode {
  const choices = STATUSES.map((value) => ({ value, label: STATUS_LABELS[value] }));
  return <ChoiceList {...props} label="Status" choices={choices} />;
}

function holds(typed: string): (name: string) => boolean {
  const part = typed.trim().toLowerCase();
  return (name) => name.includes(part);
}

/** The types, with `ops.*` before those of each namespace that has several. */
function withNamespaces(types: string[]): string[] {
  const namespaces = types.map(namespaceOf);
  return types.flatMap((type, index) => {
    const namespace = namespaces[index];
    const leadsSeveral = namespace !== namespaces[index - 1] && namespace === namespaces[index + 1];
    return leadsSeveral ? [`${namespace}.*`, type] : [type];
  });
}
