import type { ReactNode } from "react";

interface StepProps {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}

export function Steps({ children }: { children: ReactNode }): ReactNode {
  return <ol className="[counter-reset:step]">{children}</ol>;
}

export function Step({ title, description, children }: StepProps): ReactNode {
  return (
    <li className="relative ml-3 border-l pb-7 pl-6 [counter-increment:step] before:absolute before:-left-3 before:grid before:size-6 before:place-content-center before:rounded-full before:border before:bg-canvas before:text-xs before:font-medium before:text-muted before:content-[counter(step)] last:border-transparent last:pb-0">
      <h2 className="leading-6 font-semibold">{title}</h2>
      {description && <p className="text-sm text-muted">{description}</p>}
      <div className="mt-2.5">{children}</div>
    </li>
  );
}
