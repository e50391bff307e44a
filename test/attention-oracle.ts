// What people are promised about attention items, written without any of the monitor's code or state. It is told what
// happened in true time, whatever the server's clock said, and looks only at what the API shows.

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

export const SCHEDULE = { every_seconds: 24 * 3600, grace_seconds: 3600 };
export const MOST_ERRORS = 5;
export const MOST_LATENCY = 500;

export interface FiledReport {
  id: string;
  /** The day that it covers, counted from 1970, or null. */
  day: number | null;
  /** Null where the report has no such number that can be compared. */
  errors: number | null;
  slowEndpoints: string[];
  /** What its warning is about, whatever the wording. */
  trouble: string | null;
}

export interface ShownItem {
  id: string;
  kind: string;
  rule_id: string | null;
  limit_state: string | null;
  message: string;
}

type Topic = "late" | "flagged" | "errors" | "unchecked" | "latency";

/** The particular things that are wrong in a report. A dismissal covers only those that its item was about. */
function causesIn({ errors, slowEndpoints, trouble }: FiledReport): [Topic, string][] {
  return [
    ...(trouble ? [["flagged", trouble]] : []),
    ...(errors === null ? [["unchecked", "missing"]] : errors > MOST_ERRORS ? [["errors", "above"]] : []),
    ...slowEndpoints.map((name) => ["latency", name]),
  ] as [Topic, string][];
}

export class Oracle {
  private reports: (FiledReport & { filedOn: number })[] = [];
  private current: FiledReport | undefined;
  /** The current report, if it was filed since the last look. */
  private fresh: FiledReport | undefined;
  private archived = false;
  private open: ShownItem[] = [];
  /** By topic: the causes that its open item is about, and those that a person has dismissed. */
  private shown = new Map<Topic, Set<string>>();
  private dismissed = new Map<Topic, Set<string>>();
  /** The topics that have had an item, with nothing since that could justify another. */
  private announced = new Set<Topic>();
  private previousCauses: [Topic, string][] = [];
  private lastRun = 0;
  private longestDowntime = 0;
  private openWhenArchived: Topic[] = [];
  /** What the next look must find, beyond what follows from the current report. */
  private owed: [Topic, string][] = [];

  latencyRuleId = "";

  private topicOf({ kind, rule_id, limit_state }: ShownItem): Topic | null {
    if (kind === "late" || kind === "flagged") return kind;
    if (kind !== "threshold") return null;
    if (limit_state === "unchecked") return "unchecked";
    return rule_id === this.latencyRuleId ? "latency" : "errors";
  }

  /** `cardId` is the report that the series shows afterwards. Returns what is wrong with that choice. */
  filed(report: FiledReport, now: number, cardId: string | undefined): string[] {
    const today = Math.floor(now / DAY);
    const { day } = report;
    const later = this.reports.filter((other) => day !== null && other.day !== null && other.day > day);
    const isHistory = later.some((other) => (other.day as number) <= other.filedOn);
    const isPresent = day === null || day >= today;
    const isCurrent = cardId === report.id;
    this.reports.push({ ...report, filedOn: today });

    if (!isHistory) this.owed = causesIn(report);
    if (isCurrent) this.becameCurrent(report);
    else if (report.trouble) this.noteCause("flagged", report.trouble);

    const isLongPast = day !== null && (day + 8) * DAY < this.lastRun;
    const wasLate = this.open.some((item) => item.kind === "late");
    if (wasLate && isLongPast) this.owed.push(["late", "overdue"]);
    else if (isCurrent) {
      [this.lastRun, this.longestDowntime] = [now, 0];
      this.announced.delete("late");
      if (isPresent) this.dismissed.delete("late");
    }

    if (isPresent && !isCurrent) return ["a report for the present is not the current one"];
    return isHistory && isCurrent ? ["history became the current report"] : [];
  }

  private becameCurrent(report: FiledReport): void {
    const causes = causesIn(report);
    const has = (among: [Topic, string][], topic: Topic, cause: string) =>
      among.some((each) => each[0] === topic && each[1] === cause);

    for (const topic of ["flagged", "unchecked", "errors", "latency"] as const) {
      const isLimit = topic === "errors" || topic === "latency";
      if (topic === "errors" && report.errors === null) continue;
      if (!causes.some((each) => each[0] === topic)) {
        this.announced.delete(topic);
        if (!isLimit) for (const causes of [this.dismissed, this.shown]) causes.delete(topic);
      }
      if (!isLimit) continue;
      // A limit's cause has ended once two reports in a row are inside.
      for (const cause of this.dismissed.get(topic) ?? []) {
        if (has(causes, topic, cause)) continue;
        this.announced.delete(topic);
        if (!has(this.previousCauses, topic, cause)) this.dismissed.get(topic)?.delete(cause);
      }
    }
    const stillAbove =
      report.errors === null ? this.previousCauses.filter(([topic]) => topic === "errors") : [];
    this.previousCauses = [...causes, ...stillAbove];
    this.current = this.fresh = report;
    this.openWhenArchived = [];
    this.noteCauses(causes);
  }

  private noteCauses(causes: [Topic, string][]): void {
    // An item about rows names those that cross now, not all that ever did.
    if (causes.some(([topic]) => topic === "latency")) this.shown.delete("latency");
    for (const [topic, cause] of causes) this.noteCause(topic, cause);
  }

  private noteCause(topic: Topic, cause: string): void {
    const isOpen = this.open.some((item) => this.topicOf(item) === topic);
    if (!isOpen && !this.dismissed.get(topic)?.has(cause)) this.announced.delete(topic);
    this.shown.set(topic, (this.shown.get(topic) ?? new Set()).add(cause));
  }

  deleted(id: string, cardId: string | undefined): void {
    this.reports = this.reports.filter((report) => report.id !== id);
    if (this.current?.id === cardId) return;
    this.current = this.reports.find((report) => report.id === cardId);
    const causes = this.current ? causesIn(this.current) : [];
    this.previousCauses.push(...causes);
    this.noteCauses(causes);
  }

  dismissedItem(item: ShownItem): void {
    const topic = this.topicOf(item);
    if (!topic) return;
    const causes = topic === "late" ? ["overdue"] : (this.shown.get(topic) ?? []);
    this.dismissed.set(topic, new Set([...(this.dismissed.get(topic) ?? []), ...causes]));
    this.shown.delete(topic);
  }

  wasDown(length: number): void {
    this.longestDowntime = Math.max(this.longestDowntime, length);
  }

  /** A clock that runs ahead makes a series look late for that while. */
  clockWasAhead(): void {
    this.announced.delete("late");
  }

  setArchived(archived: boolean, now: number): void {
    if (archived === this.archived) return;
    this.archived = archived;
    this.announced.clear();
    if (archived) this.openWhenArchived = this.open.flatMap((item) => this.topicOf(item) ?? []);
    else {
      if (this.openWhenArchived.includes("late")) this.owed.push(["late", "overdue"]);
      else [this.lastRun, this.longestDowntime] = [now, 0];
    }
  }

  /** Whether an open item tells the present, just after this report. */
  private isTrueOf({ errors, slowEndpoints, trouble }: FiledReport, item: ShownItem): boolean {
    const says = (words: string) => item.message.includes(words);
    const isPast = says(" was ") || says("has been deleted");
    switch (this.topicOf(item)) {
      case "flagged":
        return trouble !== null;
      case "unchecked":
        return errors === null;
      case "errors":
        return errors !== null && errors > MOST_ERRORS ? says(`Errors is ${errors},`) : isPast;
      case "latency":
        return slowEndpoints.length > 0 ? says(" is ") && slowEndpoints.every(says) : isPast;
      default:
        return true;
    }
  }

  /** Returns the promises that these open items break. */
  check(items: ShownItem[], now: number): string[] {
    const broken: string[] = [];
    const topics = items.flatMap((item) => this.topicOf(item) ?? []);
    if (new Set(topics).size < topics.length) broken.push("two items are open for one cause");
    for (const item of items) {
      const topic = this.topicOf(item);
      if (!topic || this.open.some(({ id }) => id === item.id)) continue;
      if (this.announced.has(topic)) broken.push(`${topic} opened twice`);
      this.announced.add(topic);
    }
    this.open = items;
    for (const item of items)
      if (this.fresh && !this.isTrueOf(this.fresh, item)) broken.push(`stale: ${item.message}`);
    this.fresh = undefined;

    const owed = [...this.owed, ...(this.current ? causesIn(this.current) : [])];
    this.owed = [];
    const allowed = (SCHEDULE.every_seconds + SCHEDULE.grace_seconds) * 1000 + this.longestDowntime;
    // An hour's allowance, for the time that the server takes to notice that its clock has been put right.
    if (now > this.lastRun + allowed + HOUR) owed.push(["late", "overdue"]);
    for (const [topic, cause] of this.archived ? [] : owed) {
      if (!topics.includes(topic) && !this.dismissed.get(topic)?.has(cause))
        broken.push(`silent about ${topic}`);
    }
    return [...new Set(broken)];
  }
}
