import type { ItemChange, ItemContent, Resolution } from "./item";

/** What an item is about. A series has one open item for each at most. */
export type Cause = "late" | "flagged" | "unusual" | `${"rule" | "unchecked" | "table"}:${string}`;

/** An item as its series remembers it. A dismissed one stays until its cause ends, so that it does not open again. */
export interface Entry {
  id: string;
  cause: Cause;
  severity: ItemContent["severity"];
  /** Where in the series the report that it shows lies. */
  at: number;
  /** Hashes of the particular things that are wrong, such as rows. A dismissal covers these and no others. */
  details: number[];
  /** Those of its details that the last report did not have. A second such report ends them. */
  recovering?: number[];
  dismissed?: true;
  reportIds?: string[];
  reportCount?: number;
  /** Not announced yet: it came of a backfill, whose next report may well close it. */
  deferred?: ItemContent;
}

/** Something that is wrong. */
export interface Finding extends Pick<Entry, "cause" | "details"> {
  content: ItemContent;
}

/** The report that a finding came from. */
export interface FindingSource {
  at: number;
  /** Only the current report can change what an item says of a later one. */
  isCurrent: boolean;
  /** Whether a new item should wait for the end of a backfill. */
  defers: boolean;
}

// These bound a series' state. What is forgotten can only open an item, never hide one.
export const DETAILS_KEPT = 100;
const DISMISSALS_KEPT = 10;
const REPORTS_LISTED = 10;

/** Opens, updates and closes one series' items, and collects what the store must be told. */
export class OpenItems {
  readonly changes: ItemChange[] = [];

  constructor(
    private readonly entries: Entry[],
    private readonly newId: () => string,
  ) {}

  /** Open or dismissed. */
  about(cause: Cause): Entry[] {
    return this.entries.filter((entry) => entry.cause === cause);
  }

  /** Makes sure that a person is told of a finding: by updating its open item, or else by opening one. */
  raise(finding: Finding, source: FindingSource): void {
    const { cause, content } = finding;
    const details = [...new Set(finding.details)].sort((a, b) => a - b).slice(0, DETAILS_KEPT);
    const entries = this.about(cause);
    const open = entries.findLast((entry) => !entry.dismissed);
    const isAsSevere = (entry: Entry): boolean =>
      entry.severity === "error" || content.severity === "warning";
    if (open && isAsSevere(open)) return this.update(open, { ...finding, details }, source);

    const dismissed = entries.filter((entry) => entry.dismissed && isAsSevere(entry));
    // An entry that was stored without details was dismissed for whatever its series is saying now.
    for (const entry of dismissed) if (entry.details.length === 0) entry.details = details;
    const covered = new Set(dismissed.flatMap((entry) => entry.details));
    if (!open && dismissed.length > 0 && details.every((detail) => covered.has(detail))) return;

    // A warning that becomes an error is announced anew.
    if (open) this.close(open, "replaced");
    const entry = { ...open, id: this.newId(), cause, severity: content.severity, at: source.at, details };
    const opened = { ...content, ...(cause === "flagged" && listReport(entry, content.report_id)) };
    if (open) entry.details = merged(details, open.details);
    this.entries.push({ ...entry, deferred: source.defers ? opened : undefined });
    if (!source.defers) this.changes.push({ id: entry.id, opened });
  }

  private update(entry: Entry, { cause, details, content }: Finding, source: FindingSource): void {
    const { kind, severity, ...words } = content;
    const isNewest = source.isCurrent || source.at >= entry.at;
    // A snooze, like a dismissal, covers only what the item was about.
    const isNews = entry.details.length > 0 && details.some((detail) => !entry.details.includes(detail));
    // A flagged item gathers all of its reports. Any other describes only the newest.
    if (cause === "flagged") {
      entry.details = merged(details, entry.details);
      this.rewrite(entry, { ...(isNewest && words), ...listReport(entry, content.report_id) }, isNews);
    } else if (isNewest) {
      Object.assign(entry, { details, recovering: undefined });
      this.rewrite(entry, words, isNews);
    }
    if (isNewest) entry.at = source.at;
  }

  private rewrite(entry: Entry, updated: Partial<ItemContent>, endsSnooze = false): void {
    if (entry.deferred) Object.assign(entry.deferred, updated);
    else this.changes.push({ id: entry.id, updated, endsSnooze });
  }

  /** Closes a cause's items. A report that is not the current one closes only those that are no later than itself. */
  resolve(cause: Cause, { at, isCurrent }: FindingSource): void {
    for (const entry of this.about(cause)) if (isCurrent || entry.at <= at) this.close(entry);
  }

  /** Like `resolve`, for a number that hovers at its limit: each detail ends only with the second report in a row that lacks it. */
  resolveGradually(cause: Cause, present: Float64Array, source: FindingSource): void {
    for (const entry of this.about(cause)) {
      if (!source.isCurrent && entry.at > source.at) continue;
      const hasRecovered = present.length === 0 && entry.recovering?.length === entry.details.length;
      const ended = entry.recovering?.filter((detail) => !present.includes(detail)) ?? [];
      entry.details = entry.details.filter((detail) => !ended.includes(detail));
      entry.recovering = entry.details.filter((detail) => !present.includes(detail));

      const dismissalHasEnded = entry.dismissed && ended.length > 0 && entry.details.length === 0;
      if (hasRecovered || dismissalHasEnded || (entry.deferred && present.length === 0)) this.close(entry);
      else if (present.length === 0 && !entry.dismissed) this.rewrite(entry, { limit_state: "recovering" });
    }
  }

  /** A crossed limit whose number can no longer be read stays open, and says that it is unconfirmed. */
  markUnconfirmed(cause: Cause, source: FindingSource): void {
    for (const entry of this.about(cause))
      if (source.isCurrent && !entry.dismissed) this.rewrite(entry, { limit_state: "unconfirmed" });
  }

  close(entry: Entry, resolution: Resolution = "recovered"): void {
    this.entries.splice(this.entries.indexOf(entry), 1);
    if (!entry.deferred && !entry.dismissed) this.changes.push({ id: entry.id, closed: resolution });
  }

  closeAll(cause: Cause, resolution?: Resolution): void {
    for (const entry of this.about(cause)) this.close(entry, resolution);
  }

  /** The item need not be one that the series opened. */
  dismiss(id: string): void {
    this.changes.push({ id, closed: "dismissed" });
    const entry = this.entries.find((each) => each.id === id);
    if (!entry) return;
    Object.assign(entry, { dismissed: true, reportIds: undefined, reportCount: undefined });
    const dismissed = this.about(entry.cause).filter((each) => each.dismissed && each !== entry);
    for (const oldest of dismissed.slice(0, 1 - DISMISSALS_KEPT)) this.close(oldest);
  }

  /** Opens a closed item again. Returns its new id, since those who were told of its closing have done with the old. */
  reopen(closed: Entry, opened: ItemContent, openedAt: Date): string {
    const id = this.newId();
    this.entries.push({ ...closed, id });
    this.changes.push({ id, opened, openedAt });
    return id;
  }

  /** Takes a deleted report off the list of the item that stands for it. */
  forgetReport(reportId: string): void {
    for (const entry of this.entries) {
      if (!entry.reportIds?.includes(reportId)) continue;
      entry.reportIds = entry.reportIds.filter((id) => id !== reportId);
      entry.reportCount = (entry.reportCount ?? 1) - 1;
      this.rewrite(entry, { report_ids: entry.reportIds, report_count: entry.reportCount });
    }
  }

  announceDeferred(): void {
    for (const entry of this.entries) {
      if (entry.deferred) this.changes.push({ id: entry.id, opened: entry.deferred, wasDeferred: true });
      entry.deferred = undefined;
    }
  }
}

const merged = (newer: number[], older: number[]): number[] =>
  [...new Set([...newer, ...older])].slice(0, DETAILS_KEPT);

/** Counts a report among those that an entry stands for, unless it is there already. */
function listReport(entry: Entry, id: string | null): Partial<ItemContent> {
  const { reportIds = [], reportCount = 0 } = entry;
  if (id !== null && !reportIds.includes(id)) {
    entry.reportIds = [id, ...reportIds].slice(0, REPORTS_LISTED);
    entry.reportCount = reportCount + 1;
  }
  return { report_ids: entry.reportIds, report_count: entry.reportCount };
}
