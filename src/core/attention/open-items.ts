import type { Change, Opening, Resolution } from "./item";

/** An open item as its series remembers it. A dismissed one stays here, so that it does not open again. */
export interface Entry {
  id: string;
  /** What it is about: `late`, `flagged`, `unusual`, `rule:ID` or `table:ID`. */
  cause: string;
  severity: Opening["severity"];
  /** Where in the series the report that opened it lies. */
  at: number;
  /** For a threshold: the last report was back inside. */
  easing?: boolean;
  /** Not announced yet: it came of a backfill, whose next report may well close it. */
  held?: Opening;
}

/** Opens and closes one series' items, and records what the store must be told. */
export class OpenItems {
  readonly changes: Change[] = [];

  constructor(
    private readonly entries: Entry[],
    private readonly newId: () => string,
  ) {}

  about(cause: string): Entry[] {
    return this.entries.filter((entry) => entry.cause === cause);
  }

  has(cause: string): boolean {
    return this.entries.some((entry) => entry.cause === cause);
  }

  open(cause: string, at: number, item: Omit<Opening, "id">, hold = false): void {
    const opened = { id: this.newId(), ...item };
    this.entries.push({ id: opened.id, cause, severity: item.severity, at, held: hold ? opened : undefined });
    if (!hold) this.changes.push({ opened });
  }

  close(entry: Entry, resolution: Resolution = "recovered"): void {
    this.entries.splice(this.entries.indexOf(entry), 1);
    if (!entry.held) this.changes.push({ closed: entry.id, resolution });
  }

  closeAll(cause: string, resolution?: Resolution): void {
    if (this.entries.length > 0) for (const entry of this.about(cause)) this.close(entry, resolution);
  }

  announceHeld(): void {
    for (const entry of this.entries) {
      if (entry.held) this.changes.push({ opened: entry.held, wasHeld: true });
      entry.held = undefined;
    }
  }
}
