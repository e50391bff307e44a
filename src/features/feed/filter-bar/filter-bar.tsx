import type { SetValues } from "nuqs";
import type { KeyboardEvent, ReactNode, RefObject } from "react";
import { readAgentsFilter } from "@/core/report/filters";
import type { FILTERS, Filters } from "@/features/feed/filters";
import { STATUS_LABELS } from "@/features/report/status-badge";
import { SearchField } from "@/ui/text-field";
import { useHotkeys } from "@/ui/use-hotkeys";
import { AgentChoices, StatusChoices, TypeChoices } from "./choices";
import { FilterChip } from "./filter-chip";
import { MutedChip } from "./muted-chip";
import { TimeChip } from "./time-chip";
import { ToggleChip } from "./toggle-chip";

interface FilterBarProps {
  filters: Filters;
  setFilters: SetValues<typeof FILTERS>;
  agent?: string;
  searchField: RefObject<HTMLInputElement | null>;
  /** The reader wants to go from the search field to its results. */
  onSearchDone: () => void;
}

export function FilterBar({
  filters,
  setFilters,
  agent,
  searchField,
  onSearchDone,
}: FilterBarProps): ReactNode {
  useHotkeys({ "/": () => searchField.current?.select() });

  const set = (changes: Partial<Filters>): void => void setFilters(changes, { scroll: true });
  const { search, agent_name, report_type, subject, status, unread, pinned } = filters;
  const agents = readAgentsFilter(agent ?? agent_name);
  const focusSearch = (): void => searchField.current?.focus();

  function toggleAgent(name: string): void {
    const names = agents.includes(name) ? agents.filter((each) => each !== name) : [...agents, name];
    set({ agent_name: names.join(",") || null });
  }
  function clearSubject(): void {
    set({ subject: null });
    focusSearch();
  }
  function onSearchKey(event: KeyboardEvent): void {
    if ((event.key !== "ArrowDown" && event.key !== "Enter") || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onSearchDone();
  }

  return (
    <search className="z-10 flex gap-x-4 gap-y-2.5 border-b bg-surface px-4 max-lg:flex-col max-lg:py-3 sm:px-8 lg:sticky lg:top-0 lg:h-14 lg:items-center print:hidden">
      {!agent && <h1 className="text-xl font-semibold tracking-tight lg:mr-2">Reports</h1>}
      <SearchField
        ref={searchField}
        label="Search reports"
        placeholder="Search titles and content"
        maxLength={200}
        className="shrink-0 lg:w-56"
        onKeyDown={onSearchKey}
        value={search ?? ""}
        // Back undoes a whole search, not one letter.
        onChange={({ target }) =>
          setFilters({ search: target.value || null }, { history: search ? "replace" : "push", scroll: true })
        }
      />
      <div className="-m-1 flex min-w-0 gap-1.5 p-1 max-lg:flex-wrap lg:overflow-x-auto lg:[scrollbar-width:thin]">
        {!agent && (
          <FilterChip
            label="Agent"
            value={agents.length > 2 ? `${agents.length} agents` : agents.join(", ")}
            onClear={() => set({ agent_name: null })}
          >
            <AgentChoices value={agents} onChoose={toggleAgent} />
          </FilterChip>
        )}
        <FilterChip label="Type" value={report_type} onClear={() => set({ report_type: null })}>
          <TypeChoices
            agent={agents.length === 1 ? agents[0] : undefined}
            value={report_type}
            onChoose={(report_type) => set({ report_type })}
          />
        </FilterChip>
        {subject && <FilterChip label="Subject" value={subject} onClear={clearSubject} />}
        <FilterChip
          label="Status"
          value={status && STATUS_LABELS[status]}
          onClear={() => set({ status: null })}
        >
          <StatusChoices value={status} onChoose={(status) => set({ status })} />
        </FilterChip>
        <TimeChip filters={filters} set={set} />
        <ToggleChip
          label="Unread"
          isOn={unread === true}
          onChange={(isOn) => set({ unread: isOn || null })}
        />
        <ToggleChip
          label="Pinned"
          isOn={pinned === true}
          onChange={(isOn) => set({ pinned: isOn || null })}
        />
        {!agent && <MutedChip onEmptied={focusSearch} />}
      </div>
    </search>
  );
}
