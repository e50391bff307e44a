import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Notice } from "@/ui/notice";
import type { Pages } from "./use-pages";

export function PageFailure({ pages: { failure, outdated } }: { pages: Pages<unknown> }): ReactNode {
  if (!failure) return null;
  return (
    <Notice tone="danger" className="my-2 flex items-center justify-between gap-3 font-sans">
      {outdated ? "This is not sorted or filtered." : "The rest did not load."} {failure.error.message}
      <Button size="sm" onClick={() => failure.onRetry()}>
        Try again
      </Button>
    </Notice>
  );
}
