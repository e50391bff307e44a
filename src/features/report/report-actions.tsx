import {
  Bell,
  BellOff,
  Braces,
  Ellipsis,
  Hash,
  Pin,
  PinOff,
  Share2,
  SlidersHorizontal,
  Trash2,
} from "lucide-react";
import Link from "next/link";
import { type ReactNode, useRef, useState } from "react";
import type { Block } from "@/core/view/blocks";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useMute } from "@/features/trends/mute";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { lazyDialog } from "@/ui/lazy-dialog";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/ui/menu";
import { toast } from "@/ui/toast";
import { toastFailure } from "@/ui/toast-failure";
import { ExportMenu } from "./export-menu";

const ExpectationsDialog = lazyDialog(
  async () => (await import("@/features/attention/expectations-dialog")).ExpectationsDialog,
);
const SettingsDialog = lazyDialog(
  async () => (await import("@/features/series-settings/settings-dialog")).SettingsDialog,
);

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
  const { id, pinned, series_id, can_manage } = report;
  const series = series_id === null ? null : { ...report, id: series_id };
  const [dialog, setDialog] = useState<"expectations" | "settings" | "delete" | null>(null);
  const close = (): void => setDialog(null);
  const more = useRef<HTMLButtonElement>(null);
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
      {raw && (
        <Button
          variant="ghost"
          aria-pressed
          className="bg-accent-soft! px-2! text-accent!"
          onClick={() => {
            more.current?.focus();
            onRaw(false);
          }}
        >
          <Braces /> <span className="@max-md:sr-only">Raw JSON</span>
        </Button>
      )}
      <ExportMenu id={id} blocks={blocks} onPrint={onPrint} />
      <Menu
        trigger={
          <Button ref={more} variant="ghost" size="icon" aria-label="More actions">
            <Ellipsis />
          </Button>
        }
      >
        {can_manage && (
          <>
            <MenuItem asChild>
              <Link href={`/reports/${id}/links`} prefetch={false}>
                <Share2 /> Share by link
              </Link>
            </MenuItem>
            <MenuItem onSelect={() => pin.mutate({ id, pinned: !pinned })}>
              {pinned ? <PinOff /> : <Pin />}
              {pinned ? "Unpin" : "Pin, to keep it for good"}
            </MenuItem>
          </>
        )}
        {!raw && (
          <MenuItem onSelect={() => onRaw(true)}>
            <Braces /> Raw JSON
          </MenuItem>
        )}
        {series && (
          <>
            <MenuSeparator />
            <MenuLabel>This series</MenuLabel>
            <MenuItem onSelect={() => setDialog("expectations")}>
              <SlidersHorizontal /> Schedule and thresholds
            </MenuItem>
            {can_manage && (
              <MenuItem onSelect={() => setDialog("settings")}>
                <Hash /> Numbers and rows
              </MenuItem>
            )}
            <MenuItem onSelect={() => mute.set(series, !isMuted)}>
              {isMuted ? <Bell /> : <BellOff />}
              {isMuted ? "Unmute" : "Mute for me"}
            </MenuItem>
          </>
        )}
        {can_manage && (
          <>
            <MenuSeparator />
            <MenuItem danger onSelect={() => setDialog("delete")}>
              <Trash2 /> Delete
            </MenuItem>
          </>
        )}
      </Menu>
      {series && dialog === "expectations" && <ExpectationsDialog series={series} onClose={close} />}
      {series && dialog === "settings" && (
        <SettingsDialog seriesId={series.id} reportId={id} onClose={close} />
      )}
      {dialog === "delete" && (
        <ConfirmDialog
          open
          onOpenChange={close}
          title="Delete this report?"
          description={`“${report.title}” will be gone for everyone. This cannot be undone.`}
          confirmLabel="Delete report"
          onConfirm={() => remove.mutateAsync({ id })}
        />
      )}
    </>
  );
}
