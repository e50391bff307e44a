"use client";

import { createContext, type ReactNode, use } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";

export type Me = Outputs["people"]["me"];

const MeContext = createContext<Me | null>(null);

export function MeProvider({ initial, children }: { initial: Me; children: ReactNode }): ReactNode {
  const me = trpc.people.me.useQuery(undefined, { initialData: initial });
  useLiveRefresh([], me.refetch);
  return <MeContext value={me.data}>{children}</MeContext>;
}

/** The signed-in person. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe works only inside the dashboard.");
  return me;
}
