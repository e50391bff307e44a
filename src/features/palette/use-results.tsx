import { keepPreviousData } from "@tanstack/react-query";
import { Bot, FileText, type LucideIcon, Plus, Search } from "lucide-react";
import type { ReactNode } from "react";
import type { Summary } from "@/core/report/schemas";
import { trpc } from "@/features/api/trpc";
import { feedQuery, reportPath } from "@/features/feed/filters";
import { FoundTitle, Highlight } from "@/features/feed/highlight";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { NAV_LINKS } from "@/features/shell/nav-links";
import { RelativeTime } from "@/ui/time/relative-time";
import { zoneFor } from "@/ui/time/reader-zone";
import { useDebounced } from "@/ui/use-debounced";

interface Result {
  href: string;
  icon: LucideIcon;
  label: ReactNode;
}

interface Results {
  groups: { heading?: string; results: Result[] }[];
  /** Why there are no reports among them. */
  note?: string;
}

const PAGES = [...NAV_LINKS, { href: "/agents?add", label: "Add an agent", icon: Plus }];
const TYPING_MS = 120;

/** What the palette offers for the text typed into it. */
export function useResults(typed: string): Results {
  const text = typed.trim();
  const search = useDebounced(text, TYPING_MS);
  const fresh = { staleTime: 0, gcTime: 0, placeholderData: keepPreviousData };
  const agents = trpc.agents.list.useQuery({ search, limit: 5 }, { ...fresh, enabled: search !== "" });
  const reports = trpc.reports.list.useQuery(
    { search: search || undefined, ...zoneFor(search), limit: search ? 8 : 4 },
    fresh,
  );
  // New reports are left out, or they would move the choice from under the person's Enter.
  useLiveRefresh(["agent_report_deleted"], () =>
    Promise.all([reports.refetch(), search && agents.refetch()]),
  );

  const matches = (name: string): boolean => name.toLowerCase().includes(text.toLowerCase());
  const named = text === "" ? [] : (agents.data?.agents ?? []).filter(({ name }) => matches(name));
  // Until the answer is in, Enter must not open a hit for other words.
  const isAnswered = search === text && !reports.isPlaceholderData;
  const hits = isAnswered ? reports.data?.reports : undefined;

  const groups = [
    { heading: "Pages", results: PAGES.filter(({ label }) => matches(label)) },
    {
      heading: "Agents",
      results: named.map(({ name }) => ({ href: `/agents/${name}`, icon: Bot, label: name })),
    },
    {
      heading: text ? "Reports" : "Latest reports",
      results: (hits ?? []).map((report) => ({
        href: reportPath(report.id, search || null),
        icon: FileText,
        label: <Hit report={report} search={search} />,
      })),
    },
    {
      results: text
        ? [
            {
              href: feedQuery("/reports", { search: text }),
              icon: Search,
              label: `Search all reports for “${text}”`,
            },
          ]
        : [],
    },
  ];
  return {
    groups: groups.filter(({ results }) => results.length > 0),
    note: reports.error?.message ?? (text && hits?.length === 0 ? "No report holds those words." : undefined),
  };
}

function Hit({ report, search }: { report: Summary; search: string }): ReactNode {
  return (
    <>
      <span className="flex items-baseline gap-3">
        <span className="flex-1 truncate font-medium">
          <FoundTitle title={report.title} search={search} />
        </span>
        <span className="max-w-2/5 truncate text-xs text-faint">
          {report.agent_name} · <RelativeTime at={report.created_at} />
        </span>
      </span>
      {report.passage && (
        <span className="line-clamp-2 whitespace-normal wrap-anywhere text-muted">
          <Highlight {...report.passage} />
        </span>
      )}
    </>
  );
}
