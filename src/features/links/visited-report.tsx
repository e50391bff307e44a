"use client";

import { type ReactNode, useEffect } from "react";
import { trpc } from "@/features/api/trpc";
import { IMMUTABLE } from "@/features/blocks/paging/use-pages";
import { useLive } from "@/features/live/provider";
import { Page } from "@/features/shell/page";
import { PendingState } from "@/ui/states";
import { PublicReport } from "./public-report";

/** The page that a link to a report opens. */
export function VisitedReport(): ReactNode {
  const query = trpc.links.report.useQuery(undefined, IMMUTABLE);
  const { refetch } = query;

  // Some networks let no WebSocket through. There, only a refused request tells that the link has ended.
  const { socket } = useLive();
  useEffect(() => {
    const check = (): void => void refetch();
    socket.on("connect_error", check);
    return () => void socket.off("connect_error", check);
  }, [socket, refetch]);

  return (
    <main>
      <Page>
        {query.data ? <PublicReport {...query.data} /> : <PendingState query={query} rowClassName="h-20" />}
      </Page>
    </main>
  );
}
