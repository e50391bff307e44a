import { trpc } from "@/features/api/trpc";
import { toast } from "@/ui/toast";
import { toastFailure } from "@/ui/toast-failure";
import { seriesName, type Series } from "./series-name";

/** Archives a series or restores it, and offers to undo that. */
export function useArchive(): (series: Series, archived: boolean) => Promise<void> {
  // Not a mutation hook: the card that asked is gone by the time that someone undoes it.
  const utils = trpc.useUtils();
  return async function setArchived(series, archived) {
    try {
      await utils.client.series.archive.mutate({ id: series.id, archived });
      toast(`${archived ? "Archived" : "Restored"} ${seriesName(series)}`, {
        action: { label: "Undo", onClick: () => void setArchived(series, !archived) },
      });
      await utils.series.invalidate();
    } catch (error) {
      toastFailure(error as Error);
    }
  };
}
