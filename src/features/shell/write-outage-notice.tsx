"use client";

import type { ReactNode } from "react";
import { SECOND } from "@/core/time";
import { type Outputs, trpc } from "@/features/api/trpc";
import { Notice } from "@/ui/notice";

interface WriteOutageNoticeProps {
  initial?: Outputs["system"]["health"];
  className?: string;
}

/** Without this, a store that refuses every report would look like a quiet day. */
export function WriteOutageNotice({ initial, className }: WriteOutageNoticeProps): ReactNode {
  const { data } = trpc.system.health.useQuery(undefined, {
    initialData: initial,
    refetchInterval: 15 * SECOND,
  });
  return (
    data?.write_error && (
      <Notice tone="danger" className={className}>
        <strong className="font-semibold">New reports and changes are being refused.</strong>{" "}
        {data.write_error}. Tell whoever runs this server.
      </Notice>
    )
  );
}
