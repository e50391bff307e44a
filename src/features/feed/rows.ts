/** The rows of a feed as they are on the page, and the one that the reader was last at. */
export class Rows {
  private list: HTMLElement | null = null;
  private last?: { id: string | undefined; index: number };

  attach = (list: HTMLElement | null): void => {
    this.list = list;
  };

  all(): HTMLAnchorElement[] {
    return [...(this.list?.querySelectorAll<HTMLAnchorElement>("a[data-report]") ?? [])];
  }

  withId(id: string | null | undefined): HTMLAnchorElement | undefined {
    return this.all().find((row) => row.dataset.report === id);
  }

  focused(): HTMLAnchorElement | undefined {
    return this.all().find((row) => row === document.activeElement);
  }

  /** The row that last had focus or was open, if it is still there. */
  current(): HTMLAnchorElement | undefined {
    return this.last && this.withId(this.last.id);
  }

  remember(row: HTMLAnchorElement | undefined): void {
    this.last = row && { id: row.dataset.report, index: this.all().indexOf(row) };
  }

  focus(row: HTMLAnchorElement | undefined): void {
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }

  /** Focuses the current row, or the one that has taken its place, or else the empty list. */
  refocus(): void {
    const rows = this.all();
    if (rows.length === 0) return this.list?.focus({ preventScroll: true });
    this.focus(this.current() ?? rows[this.last?.index ?? 0] ?? rows.at(-1));
  }
}
