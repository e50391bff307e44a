import {
  Archive,
  ArchiveRestore,
  Bell,
  BellOff,
  ChartLine,
  Columns3,
  Ellipsis,
  SlidersHorizontal,
} from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useArchive } from "@/features/trends/archive";
import { useMute } from "@/features/trends/mute";
import { fleetHref, type Series, seriesName, trendsHref } from "@/features/trends/series-name";
import { Button } from "@/ui/button";
import { passFocusOn } from "@/ui/focus";
import { lazyDialog } from "@/ui/lazy-dialog";
import { Menu, MenuItem } from "@/ui/menu";

const ExpectationsDialog = lazyDialog(
  async () => (await import("@/features/attention/expectations-dialog")).ExpectationsDialog,
);

export function SeriesMenu({ series, canManage }: { series: Series; canManage: boolean }): ReactNode {
  const setArchived = useArchive();
  const mute = useMute();
  const [isAdjusting, setAdjusting] = useState(false);
  const trigger = (
    <Button
      ref={passFocusOn}
      variant="ghost"
      size="icon-sm"
      aria-label={`Actions for ${seriesName(series)}`}
      className="relative -mr-1.5 print:hidden"
    >
      <Ellipsis className="text-faint" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem asChild>
          <Link href={trendsHref(series)} prefetch={false}>
            <ChartLine /> Trends
          </Link>
        </MenuItem>
        <MenuItem asChild>
          <Link href={fleetHref(series.report_type)} prefetch={false}>
            <Columns3 /> Compare across the fleet
          </Link>
        </MenuItem>
        <MenuItem onSelect={() => setAdjusting(true)}>
          <SlidersHorizontal /> Schedule and thresholds
        </MenuItem>
        <MenuItem onSelect={() => mute.set(series, !series.muted)}>
          {series.muted ? <Bell /> : <BellOff />}
          {series.muted ? "Unmute" : "Mute for me"}
        </MenuItem>
        {canManage && (
          <MenuItem onSelect={() => setArchived(series, !series.archived)}>
            {series.archived ? <ArchiveRestore /> : <Archive />}
            {series.archived ? "Restore" : "Archive"}
          </MenuItem>
        )}
      </Menu>
      {isAdjusting && <ExpectationsDialog series={series} onClose={() => setAdjusting(false)} />}
    </>
  );
}
