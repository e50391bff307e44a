import clsx from "clsx";
import type { MouseEvent, ReactNode } from "react";

export interface RowLinkProps {
  href: string;
  isOpen: boolean;
  isUnread: boolean;
  /** Tab stops at one row only, so that it can get past an endless list. */
  isTabStop: boolean;
}

/** Changes only the URL: the page already has all that it needs to open a report. */
function openInPlace(event: MouseEvent<HTMLAnchorElement>): void {
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (!event.currentTarget.ariaCurrent) history.pushState(null, "", event.currentTarget.href);
}

/** A row that opens its report beside the list. `className` sets `--dot-top`, the place of its unread mark. */
export function RowLink({
  id,
  href,
  isOpen,
  isUnread,
  isTabStop,
  className,
  children,
}: RowLinkProps & { id: string; className: string; children: ReactNode }): ReactNode {
  return (
    <a
      href={href}
      data-report={id}
      onClick={openInPlace}
      aria-current={isOpen || undefined}
      tabIndex={isTabStop ? 0 : -1}
      className={clsx(
        "relative scroll-mt-24 scroll-mb-16 px-4 -outline-offset-2 hover:bg-canvas aria-[current]:bg-accent-soft/60 aria-[current]:shadow-[inset_2px_0_var(--accent-solid)] sm:pl-8 @xl:pr-8",
        className,
      )}
    >
      {isUnread && (
        <span
          role="img"
          aria-label="Unread"
          title="Unread"
          className="absolute top-(--dot-top) left-1.25 size-1.5 rounded-full bg-accent sm:left-3.5 print:hidden"
        />
      )}
      {children}
    </a>
  );
}
