import { type Outputs, trpc } from "@/features/api/trpc";
import { type SetSwitch, useSeriesSwitch } from "./use-series-switch";

type MutedSeries = Outputs["series"]["muted"]["series"][number];

/** Undefined until they have loaded. */
export function useMutedSeries(): MutedSeries[] | undefined {
  return trpc.series.muted.useQuery().data?.series;
}

export function useMute(): { isMuted: (id: string) => boolean; set: SetSwitch } {
  const all = useMutedSeries();
  const set = useSeriesSwitch({ on: "Muted", off: "Unmuted" }, (client, id, muted) =>
    client.series.mute.mutate({ id, muted }),
  );
  return { isMuted: (id) => all?.some((series) => series.id === id) ?? false, set };
}
