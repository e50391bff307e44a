import clsx from "clsx";
import { Bell, BellOff, Braces, Pin, PinOff, Share2, Trash2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { Block } from "@/core/view/blocks";
import { type Outputs, trpc } from "@/features/api/trpc";
import { SettingsDialog } from "@/features/series-settings/settings-dialog";
import { useMute } from "@/features/trends/mute";
import { IconButton } from "@/ui/icon-button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { toastFailure } from "@/ui/toast-failure";
import { ExportMenu } from "./export-menu";

interface ReportActionsProps {
  report: Outputs["reports"]["summary"];
  blocks: Block[];
  raw: boolean;
  onRaw: (raw: boolean) => unknown;
  onPrint: () => void;
  onDeleted?: () => void;
}

export function ReportActions({
  report,
  blocks,
  raw,
  onRaw,
  onPrint,
  onDeleted,
}: ReportActionsProps): ReactNode {
  const { id, pinned, series_id } = report;
  const mute = useMute();
  const isMuted = series_id !== null && mute.isMuted(series_id);
  const utils = trpc.useUtils();
  const pin = trpc.reports.pin.useMutation({
    onSuccess: () => utils.reports.invalidate(),
    onError: toastFailure,
  });
  const remove = trpc.reports.delete.useMutation({
    onSuccess() {
      toast("Report deleted");
      onDeleted?.();
      void utils.reports.invalidate();
    },
  });

  return (
    <>
      <ExportMenu id={id} blocks={blocks} onPrint={onPrint} />
      <IconButton
        label="Raw JSON"
        aria-pressed={raw}
        onClick={() => onRaw(!raw)}
        className={clsx(raw && "bg-accent-soft! text-accent!")}
      >
        <Braces />
      </IconButton>
      {series_id && (
        <IconButton
          label={isMuted ? "Unmute this series" : "Mute this series for me"}
          onClick={() => mute.set({ ...report, id: series_id }, !isMuted)}
        >
          {isMuted ? <BellOff /> : <Bell />}
        </IconButton>
      )}
      {report.can_manage && (
        <>
          <IconButton label="Share by link" asChild>
            <Link href={`/reports/${id}/links`} prefetch={false}>
              <Share2 />
            </Link>
          </IconButton>
          {series_id && <SettingsDialog seriesId={series_id} reportId={id} />}
          <IconButton
            label={pinned ? "Unpin" : "Pin, to keep it for good"}
            onClick={() => pin.mutate({ id, pinned: !pinned })}
          >
            {pinned ? <PinOff /> : <Pin />}
          </IconButton>
          <ConfirmDialog
            trigger={
              <IconButton label="Delete">
                <Trash2 />
              </IconButton>
            }
            title="Delete this report?"
            description={`“${report.title}” will be gone for everyone. This cannot be undone.`}
            confirmLabel="Delete report"
            onConfirm={() => remove.mutateAsync({ id })}
          />
        </>
      )}
    </>
  );
}
