import type { ReactNode } from "react";
import { Dialog } from "@/ui/dialog";
import { SettingsForm, type SettingsProps } from "./settings-form";

export function SettingsDialog({ onClose, ...props }: SettingsProps & { onClose: () => void }): ReactNode {
  return (
    <Dialog
      wide
      open
      title="Numbers and rows"
      description="What you say here holds for every report of this series, past and future."
      onOpenChange={onClose}
    >
      <SettingsForm {...props} onSaved={onClose} />
    </Dialog>
  );
}
