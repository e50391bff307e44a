import { BellOff } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { formatNumber } from "@/core/values/format";
import { useMute, useMutedSeries } from "@/features/trends/mute";
import { seriesName } from "@/features/trends/series-name";
import { Button } from "@/ui/button";
import { ChipPanel } from "./filter-chip";

/** The series that the reader has muted, if any. `onEmptied` says where the focus goes with the last of them. */
export function MutedChip({ onEmptied }: { onEmptied: () => void }): ReactNode {
  const muted = useMutedSeries() ?? [];
  const mute = useMute();
  const list = useRef<HTMLUListElement>(null);
  if (muted.length === 0) return null;

  function unmute(series: (typeof muted)[number]): void {
    void mute.set(series, false);
    if (muted.length === 1) onEmptied();
    else list.current?.focus();
  }

  return (
    <ChipPanel
      label="Muted series"
      trigger={
        <Button variant="ghost" className="px-2! font-normal!">
          <BellOff className="size-3.5! text-faint" /> {formatNumber(muted.length)} muted
        </Button>
      }
    >
      <ul ref={list} tabIndex={-1} className="max-h-72 overflow-y-auto p-1 outline-none">
        {muted.map((series) => (
          <li key={series.id} className="flex items-center gap-2 py-0.5 pl-2 text-sm">
            <bdi className="flex-1 truncate">{seriesName(series)}</bdi>
            <Button
              variant="ghost"
              size="sm"
              aria-label={`Unmute ${seriesName(series)}`}
              onClick={() => unmute(series)}
            >
              Unmute
            </Button>
          </li>
        ))}
      </ul>
      <p className="border-t px-3 py-2 text-xs text-faint">
        Their warnings, errors and attention items still show, and a search or a filter finds the rest.
      </p>
    </ChipPanel>
  );
}
