"use client";

import type { ReactNode } from "react";
import { UNREACHABLE } from "@/features/api/failures";
import { FailedState } from "@/ui/states";

/** Next withholds a server error's message, and gives the digest under which it was logged. */
export function PageFailure({ error }: { error: Error & { digest?: string } }): ReactNode {
  const message = error.digest
    ? `The server could not prepare it. Its log gives the cause, under ${error.digest}.`
    : error.name === "ChunkLoadError"
      ? UNREACHABLE
      : error.message;
  return (
    <div className="pt-[12vh]">
      <FailedState title="This page did not load" error={{ message }} onRetry={() => location.reload()} />
    </div>
  );
}
