"use client";

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/features/shell/me";
import { EmptyState } from "@/ui/states";

/** Says in one sentence what the server would say to each request. */
export function AdminOnly({ children }: { children: ReactNode }): ReactNode {
  if (useMe().role === "admin") return children;
  return (
    <EmptyState icon={Lock} title="This page is for admins">
      Ask one to make the change for you.
    </EmptyState>
  );
}
