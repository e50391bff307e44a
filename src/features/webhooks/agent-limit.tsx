import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { Segmented } from "@/ui/segmented";
import { PendingState } from "@/ui/states";
import { SearchField } from "@/ui/text-field";
import { Checkbox } from "@/ui/toggles";
import { useDebounced } from "@/ui/use-debounced";

const MOST_LISTED = 30;
const SCOPES = [
  { value: "all", label: "All agents" },
  { value: "some", label: "Only some" },
] as const;

interface AgentLimitProps {
  /** Null for all. */
  names: string[] | null;
  onChange: (names: string[] | null) => void;
}

export function AgentLimit({ names, onChange }: AgentLimitProps): ReactNode {
  return (
    <div className="space-y-2">
      <Segmented
        label="Agents"
        options={SCOPES}
        value={names ? "some" : "all"}
        onChange={(scope) => onChange(scope === "all" ? null : [])}
      />
      {names && <AgentChecks names={names} onChange={onChange} />}
    </div>
  );
}

function AgentChecks({ names, onChange }: AgentLimitProps & { names: string[] }): ReactNode {
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed.trim(), 200);
  const query = trpc.agents.list.useQuery(
    { search, limit: MOST_LISTED },
    { staleTime: 0, placeholderData: (last) => last },
  );
  if (!query.data) return <PendingState query={query} rows={1} />;

  // The chosen ones are always listed, even one that has since been deleted or unshared.
  const listed = [...new Set([...names, ...query.data.agents.map(({ name }) => name)])].sort();
  return (
    <>
      {(typed !== "" || query.data.next_cursor) && (
        <SearchField
          label="Find an agent"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      <div
        role="group"
        aria-label="Its agents"
        className="grid max-h-40 gap-2 overflow-y-auto rounded-md border p-2.5 wrap-anywhere sm:grid-cols-2"
      >
        {listed.map((name) => (
          <Checkbox
            key={name}
            label={name}
            checked={names.includes(name)}
            onCheckedChange={(isOn) =>
              onChange(isOn ? [...names, name] : names.filter((each) => each !== name))
            }
          />
        ))}
        {listed.length === 0 && <p className="text-sm text-faint">No agents found.</p>}
      </div>
    </>
  );
}
