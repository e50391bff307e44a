import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { SECOND } from "@/core/time";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLive } from "@/features/live/provider";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { useNow } from "@/ui/time/clock";
import { readerZone } from "@/ui/time/reader-zone";

/** No event marks midnight, a renamed number, or a connection that has silently died. */
const CHECK_MS = 15 * SECOND;

interface LiveWall {
  wall: Outputs["myNumbers"]["wall"] | undefined;
  /** When the server last answered, or 0. */
  heardAt: number;
  isOutOfTouch: boolean;
}

export function useWall(): LiveWall {
  const { client } = trpc.useUtils();
  const { data, dataUpdatedAt, isError, isPaused, refetch } = useQuery({
    queryKey: ["wall"],
    // A request that never ends would hold back every later one.
    queryFn: () =>
      client.myNumbers.wall.query({ timezone: readerZone() }, { signal: AbortSignal.timeout(2 * CHECK_MS) }),
    refetchInterval: CHECK_MS,
    refetchIntervalInBackground: true,
  });
  useLiveRefresh(["wall_changed"], refetch);

  const { socket } = useLive();
  useEffect(() => {
    const check = (): void => void refetch();
    socket.on("disconnect", check);
    return () => void socket.off("disconnect", check);
  }, [socket, refetch]);

  // Nobody is there to reload a screen after an upgrade, and this page may not understand the new answer.
  const [firstVersion, setFirstVersion] = useState<string>();
  if (data && firstVersion === undefined) setFirstVersion(data.version);
  const isUpgraded = firstVersion !== undefined && data?.version !== firstVersion;
  useEffect(() => {
    if (isUpgraded) location.reload();
  }, [isUpgraded]);

  const isSilent = useNow() - dataUpdatedAt > 4 * CHECK_MS;
  return {
    wall: isUpgraded ? undefined : data,
    heardAt: dataUpdatedAt,
    isOutOfTouch: isError || isPaused || (data !== undefined && isSilent),
  };
}
