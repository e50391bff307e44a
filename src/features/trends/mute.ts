import { type Outputs, trpc } from "@/features/api/trpc";
import { toast } from "@/ui/toast";
import { toastFailure } from "@/ui/toast-failure";
import { seriesName } from "./series-name";

type MutedSeries = Outputs["series"]["muted"]["series"][number];

/** Undefined until they have loaded. */
export function useMutedSeries(): MutedSeries[] | undefined {
  return trpc.series.muted.useQuery().data?.series;
}

interface Mute {
  isMuted: (id: string) => boolean;
  /** Mutes a series for the reader or unmutes it, and offers to undo that. */
  set: (series: MutedSeries, muted: boolean) => Promise<void>;
}

export function useMute(): Mute {
  const all = useMutedSeries();
  // Not a mutation hook: the row that asked is gone by the time that someone undoes it.
  const utils = trpc.useUtils();
  async function set(series: MutedSeries, muted: boolean): Promise<void> {
    try {
      await utils.client.series.mute.mutate({ id: series.id, muted });
      toast(`${muted ? "Muted" : "Unmuted"} ${seriesName(series)}`, {
        action: { label: "Undo", onClick: () => void set(series, !muted) },
      });
      await utils.series.invalidate();
    } catch (error) {
      toastFailure(error as Error);
    }
  }
  return { isMuted: (id) => all?.some((series) => series.id === id) ?? false, set };
}
