import type { ReactNode } from "react";

export function FieldList({ fields }: { fields: { label: string; content: ReactNode }[] }): ReactNode {
  return (
    <dl className="divide-y border-y text-sm">
      {fields.map(({ label, content }, index) => (
        <div key={index} className="grid grid-cols-[min(33%,12rem)_minmax(0,1fr)] gap-4 py-2 wrap-anywhere">
          <dt className="text-muted">{label}</dt>
          <dd>{content}</dd>
        </div>
      ))}
    </dl>
  );
}
