"use client";

import { BellRing, X } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { ATTENTION_KINDS } from "@/core/attention/kinds";
import { DeclineMany } from "@/features/replies/decline-many";
import { Button } from "@/ui/button";
import { PageHeader } from "@/ui/headings";
import { Segmented } from "@/ui/segmented";
import { Select } from "@/ui/select";
import { ItemList } from "./item-list";
import { type ItemPage, KINDS } from "./kinds";
import { attentionParams } from "./params";

const STATES = [
  { value: "open", label: "Open" },
  { value: "snoozed", label: "Snoozed" },
  { value: "closed", label: "Closed" },
] as const;

/** `initial` is the first page for the filters in the URL. */
export function AttentionPage({ initial }: { initial?: ItemPage }): ReactNode {
  const [filters, setFilters] = useQueryStates(attentionParams, { history: "push" });
  const key = JSON.stringify(filters);
  const [loadedFor] = useState(key);

  return (
    <>
      <PageHeader
        title="Attention"
        actions={
          <>
            <DeclineMany agent_name={filters.agent_name ?? undefined} />
            <Button asChild>
              <Link href="/settings/webhooks" prefetch={false}>
                <BellRing /> Get alerts
              </Link>
            </Button>
          </>
        }
      />
      <div className="space-y-3">
        <div className="flex flex-wrap gap-2 print:hidden">
          <Segmented
            label="State"
            options={STATES}
            value={filters.state}
            onChange={(state) => setFilters({ state })}
          />
          <Select
            label="Kind"
            hideLabel
            className="w-30"
            value={filters.kind ?? ""}
            onChange={({ target }) => setFilters({ kind: attentionParams.kind.parse(target.value) })}
          >
            <option value="">All kinds</option>
            {ATTENTION_KINDS.map((kind) => (
              <option key={kind} value={kind}>
                {KINDS[kind].label}
              </option>
            ))}
          </Select>
          {filters.agent_name && (
            <Button
              aria-label={`Show all agents, not only ${filters.agent_name}`}
              onClick={() => setFilters({ agent_name: null })}
            >
              {filters.agent_name} <X className="text-faint" />
            </Button>
          )}
        </div>
        <ItemList key={key} filters={filters} initial={key === loadedFor ? initial : undefined} />
      </div>
    </>
  );
}
