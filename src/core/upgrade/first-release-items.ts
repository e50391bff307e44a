import type { ItemContent } from "@/core/attention/item";
import type { Entry } from "@/core/attention/open-items";
import { troubleOf } from "@/core/attention/trouble";

export interface OldEntry extends Pick<Entry, "id" | "cause" | "severity" | "at"> {
  easing?: boolean;
  held?: ItemContent & { id: string };
}

interface StoredItem {
  id: string;
  message: string;
  report_id: string | null;
  closed_at: Date | null;
}

export function upgradeEntry({ easing, held, ...entry }: OldEntry): Entry {
  const deferred = held && {
    kind: held.kind,
    severity: held.severity,
    message: held.message,
    report_id: held.report_id,
  };
  return { ...entry, details: [], recovering: easing ? [] : undefined, deferred };
}

/**
 * 0.1.0 did not tell a series of a dismissal, nor keep what a flagged item was about. Both show in its stored items:
 * one that is closed or gone, while its series takes it for open, was dismissed.
 */
export function adoptItems(entries: Entry[], items: StoredItem[], latestTitle: string | undefined): void {
  for (const entry of entries) {
    if (entry.deferred) continue;
    const item = items.find(({ id }) => id === entry.id);
    if (item?.closed_at !== null) entry.dismissed = true;
    if (entry.cause !== "flagged") continue;

    const title = / reports (?:a warning|an error): “(.*)”$/s.exec(item?.message ?? "")?.[1] ?? latestTitle;
    if (title !== undefined) entry.details = [troubleOf(title)];
    if (item?.report_id && !entry.dismissed)
      Object.assign(entry, { reportIds: [item.report_id], reportCount: 1 });
  }
}
