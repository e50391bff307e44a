import type { ReactNode } from "react";
import type { MyNumber } from "@/core/my-numbers/schemas";
import { LinkList } from "@/features/links/link-list";
import { NewLink } from "@/features/links/new-link";
import { Dialog } from "@/ui/dialog";
import { Notice } from "@/ui/notice";

export function WallDialog({ numbers, onClose }: { numbers: MyNumber[]; onClose: () => void }): ReactNode {
  const withheld = numbers.filter(({ is_on_wall }) => !is_on_wall).map(({ name }) => name);
  return (
    <Dialog
      open
      wide
      title="Put your numbers on a wall screen"
      description="Anyone with the link sees your numbers, those that you add later too, and how many items need attention. They see no report."
      onOpenChange={onClose}
    >
      <div className="space-y-4">
        {withheld.length > 0 && (
          <Notice tone="warning">
            A wall shows only the agents that you manage, so it leaves out{" "}
            {new Intl.ListFormat("en-GB").format(withheld)}.
          </Notice>
        )}
        <NewLink />
        <LinkList shows="wall" />
      </div>
    </Dialog>
  );
}
