import type { SetValues } from "nuqs";
import { type ReactNode, useRef } from "react";
import type { FILTERS, Filters } from "@/features/feed/filters";
import { STATUS_LABELS } from "@/features/report/status-badge";
import { SearchField } from "@/ui/text-field";
import { useHotkeys } from "@/ui/use-hotkeys";
import { AgentChoices, StatusChoices, TypeChoices } from "./choices";
import { FilterChip } from "./filter-chip";
import { TimeChip } from "./time-chip";

interface FilterBarProps {
  filters: Filters;
  setFilters: SetValues<typeof FILTERS>;
  agent?: string;
}

export function FilterBar({ filters, setFilters, agent }: FilterBarProps): ReactNode {
  const searchField = useRef<HTMLInputElement>(null);
  useHotkeys({ "/": () => searchField.current?.select() });

  const set = (changes: Partial<Filters>): void => void setFilters(changes, { scroll: true });
  const { search, agent_name, report_type, subject, status } = filters;

  return (
    <search className="z-10 flex gap-x-4 gap-y-2.5 border-b bg-surface px-4 max-lg:flex-col max-lg:py-3 sm:px-8 lg:sticky lg:top-0 lg:h-14 lg:items-center print:hidden">
      {!agent && <h1 className="text-xl font-semibold tracking-tight lg:mr-2">Reports</h1>}
      <SearchField
        ref={searchField}
        label="Search reports"
        placeholder="Search titles and content"
        maxLength={200}
        className="shrink-0 lg:w-60"
        value={search ?? ""}
        // Back undoes a whole search, not one letter.
        onChange={({ target }) =>
          setFilters({ search: target.value || null }, { history: search ? "replace" : "push", scroll: true })
        }
      />
      <div className="flex min-w-0 gap-1.5 max-lg:flex-wrap">
        {!agent && (
          <FilterChip label="Agent" value={agent_name} onClear={() => set({ agent_name: null })}>
            <AgentChoices value={agent_name} onChoose={(agent_name) => set({ agent_name })} />
          </FilterChip>
        )}
        <FilterChip label="Type" value={report_type} onClear={() => set({ report_type: null })}>
          <TypeChoices
            agent={agent ?? agent_name}
            value={report_type}
            onChoose={(report_type) => set({ report_type })}
          />
        </FilterChip>
        {subject && <FilterChip label="Subject" value={subject} onClear={() => set({ subject: null })} />}
        <FilterChip
          label="Status"
          value={status && STATUS_LABELS[status]}
          onClear={() => set({ status: null })}
        >
          <StatusChoices value={status} onChoose={(status) => set({ status })} />
        </FilterChip>
        <TimeChip filters={filters} set={set} />
      </div>
    </search>
  );
}
