import { trpc } from "@/features/api/trpc";
import { toast } from "@/ui/toast";
import { toastFailure } from "@/ui/toast-failure";
import { seriesName } from "./series-name";

export type SetSwitch = (
  series: { id: string } & Parameters<typeof seriesName>[0],
  isOn: boolean,
) => Promise<void>;

type Client = ReturnType<typeof trpc.useUtils>["client"];

/** Turns something about a series on or off, says so in these words, and offers to undo it. */
export function useSeriesSwitch(
  words: { on: string; off: string },
  save: (client: Client, id: string, isOn: boolean) => Promise<unknown>,
): SetSwitch {
  // Not a mutation hook: the card or row that asked is gone by the time that someone undoes it.
  const utils = trpc.useUtils();
  return async function set(series, isOn) {
    try {
      await save(utils.client, series.id, isOn);
      toast(`${isOn ? words.on : words.off} ${seriesName(series)}`, {
        action: { label: "Undo", onClick: () => void set(series, !isOn) },
      });
      await utils.series.invalidate();
    } catch (error) {
      toastFailure(error as Error);
    }
  };
}
