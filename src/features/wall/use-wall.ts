import { useEffect, useRef } from "react";
import { SECOND } from "@/core/time";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLive } from "@/features/live/provider";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { useNow } from "@/ui/time/clock";
import { readerZone } from "@/ui/time/search-zone";

/** No event marks midnight, a renamed number, or a connection that has silently died. */
const CHECK_MS = 15 * SECOND;

interface LiveWall {
  wall: Outputs["myNumbers"]["wall"] | undefined;
  /** When the server last answered, or 0. */
  heardAt: number;
  isOutOfTouch: boolean;
}

export function useWall(): LiveWall {
  const { data, dataUpdatedAt, isError, isPaused, refetch } = trpc.myNumbers.wall.useQuery(
    { timezone: readerZone() },
    {
      refetchInterval: CHECK_MS,
      refetchIntervalInBackground: true,
      // A request that never ends would otherwise hold back every later one.
      trpc: { abortOnUnmount: true },
    },
  );
  useLiveRefresh(["wall_changed"], refetch);

  const { socket } = useLive();
  useEffect(() => {
    const check = (): void => void refetch();
    socket.on("disconnect", check);
    return () => void socket.off("disconnect", check);
  }, [socket, refetch]);

  // Nobody is there to reload a screen after an upgrade.
  const firstVersion = useRef<string>(undefined);
  useEffect(() => {
    firstVersion.current ??= data?.version;
    if (data && data.version !== firstVersion.current) location.reload();
  }, [data]);

  const isSilent = useNow() - dataUpdatedAt > 4 * CHECK_MS;
  return {
    wall: data,
    heardAt: dataUpdatedAt,
    isOutOfTouch: isError || isPaused || (data !== undefined && isSilent),
  };
}
