import { type Outputs, trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";

export function useNotedRows(id: string): Outputs["notes"]["notedRows"]["rows"] | undefined {
  const { data, refetch } = trpc.notes.notedRows.useQuery({ id });
  useLiveRefresh(["replies_changed"], refetch);
  return data?.rows;
}
