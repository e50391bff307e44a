import { Settings2 } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/ui/icon-button";
import { Dialog } from "@/ui/dialog";
import type { SettingsProps } from "./settings-form";

const SettingsForm = dynamic(async () => (await import("./settings-form")).SettingsForm);

const TITLE = "Numbers and rows";

export function SettingsDialog(props: SettingsProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Dialog
      wide
      title={TITLE}
      description="What you say here holds for every report of this series, past and future."
      trigger={
        <IconButton label={TITLE}>
          <Settings2 />
        </IconButton>
      }
      open={isOpen}
      onOpenChange={setOpen}
    >
      <SettingsForm {...props} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}
