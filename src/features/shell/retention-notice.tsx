"use client";

import type { ReactNode } from "react";
import { HOUR } from "@/core/time";
import { type Outputs, trpc } from "@/features/api/trpc";
import { Notice } from "@/ui/notice";
import { useMe } from "./me";

/** Tells admins why old reports are not being deleted, while that is so. */
export function RetentionNotice({ initial }: { initial?: Outputs["admin"]["retention"] }): ReactNode {
  const enabled = useMe().role === "admin";
  const { data } = trpc.admin.retention.useQuery(undefined, {
    enabled,
    initialData: initial,
    refetchInterval: HOUR,
  });
  return (
    enabled &&
    data?.paused && (
      <Notice tone="warning" className="mx-4 mt-4 sm:mx-8 print:hidden">
        {data.paused}
      </Notice>
    )
  );
}
