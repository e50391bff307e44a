import clsx from "clsx";
import type { ReactNode } from "react";

interface HeaderProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
}

const HEADER = "flex flex-wrap items-center justify-between gap-x-4 gap-y-2";

export function PageHeader({ title, description, actions, className }: HeaderProps): ReactNode {
  return (
    <header className={clsx(HEADER, className)}>
      <div className="min-w-0">
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {description && <div className="mt-0.5 text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
    </header>
  );
}

/** A titled part of a page. */
export function Section({
  title,
  description,
  actions,
  className,
  children,
}: HeaderProps & { children: ReactNode }): ReactNode {
  return (
    <section className={clsx("min-w-0", className)}>
      <div className={clsx(HEADER, "mb-3")}>
        <div className="min-w-0">
          <h2 className="font-semibold wrap-anywhere">{title}</h2>
          {description && <div className="text-sm text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
