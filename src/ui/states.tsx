import clsx from "clsx";
import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center px-4 py-14 text-center">
      {Icon && (
        <span className="mb-3 grid size-10 place-content-center rounded-lg border bg-canvas text-faint">
          <Icon className="size-5" />
        </span>
      )}
      <p className="font-medium">{title}</p>
      {children && <div className="mt-1 text-sm wrap-anywhere text-muted">{children}</div>}
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}

interface FailedStateProps {
  title?: string;
  error: { message: string };
  onRetry: () => unknown;
}

export function FailedState({ title = "This did not load", error, onRetry }: FailedStateProps): ReactNode {
  return (
    <div role="alert">
      <EmptyState
        icon={CircleAlert}
        title={title}
        action={<Button onClick={() => onRetry()}>Try again</Button>}
      >
        {error.message}
      </EmptyState>
    </div>
  );
}

/** A grey stand-in. Give it the size of what will replace it, so that nothing jumps. */
export function Skeleton({ className }: { className: string }): ReactNode {
  return <span aria-hidden className={clsx("block animate-pulse rounded-md bg-subtle", className)} />;
}

export function LoadingState({
  rows = 3,
  rowClassName = "h-11",
}: {
  rows?: number;
  rowClassName?: string;
}): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="space-y-2">
      {Array.from({ length: rows }, (_, index) => (
        <Skeleton key={index} className={rowClassName} />
      ))}
    </div>
  );
}

interface PendingStateProps extends ComponentProps<typeof LoadingState> {
  query: { error: { message: string } | null; refetch: () => unknown };
}

/** Stands in for a query that has no data: it is loading, or it failed. */
export function PendingState({ query: { error, refetch }, ...loading }: PendingStateProps): ReactNode {
  return error ? <FailedState error={error} onRetry={refetch} /> : <LoadingState {...loading} />;
}
