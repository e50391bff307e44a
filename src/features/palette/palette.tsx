import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { COMMAND_INPUT, COMMAND_ITEM, useFirstSelected } from "@/ui/command";
import { Kbd } from "@/ui/kbd";
import { useCloseOnBack } from "@/ui/use-close-on-back";
import { useResults } from "./use-results";

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const [opener] = useState(document.activeElement);
  const [typed, setTyped] = useState("");
  const { groups, note } = useResults(typed);
  const selection = useFirstSelected(groups.flatMap(({ results }) => results.map(({ href }) => href)));
  useCloseOnBack(onClose);

  function go(href: string): void {
    onClose();
    router.push(href);
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-scrim p-3 sm:pt-[12vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
            className="w-full max-w-2xl min-w-0 animate-appear overflow-hidden rounded-xl border bg-raised shadow-overlay outline-none"
          >
            <Dialog.Title className="sr-only">Search</Dialog.Title>
            <Command
              label="Search reports, agents and pages"
              shouldFilter={false}
              vimBindings={false}
              loop
              {...selection}
            >
              <div className="flex items-center gap-2.5 border-b px-4">
                <Search className="text-faint" />
                <Command.Input
                  value={typed}
                  onValueChange={setTyped}
                  maxLength={200}
                  placeholder="Search reports, agents and pages"
                  className={`${COMMAND_INPUT} h-12`}
                />
                <Kbd className="max-md:hidden">Esc</Kbd>
              </div>
              <Command.List className="max-h-[min(34rem,65dvh)] scroll-py-2 overflow-y-auto p-2">
                {note && <p className="px-2 py-2 text-sm text-faint">{note}</p>}
                {groups.map(({ heading, results }) => (
                  <Command.Group
                    key={heading ?? ""}
                    heading={
                      heading && <span className="block px-2 py-1.5 text-xs text-faint">{heading}</span>
                    }
                  >
                    {results.map(({ href, icon: Icon, label }) => (
                      <Command.Item
                        key={href}
                        value={href}
                        onSelect={() => go(href)}
                        className={`${COMMAND_ITEM} py-2`}
                      >
                        <Icon className="mt-0.5" />
                        <span className="min-w-0 flex-1 truncate">{label}</span>
                      </Command.Item>
                    ))}
                  </Command.Group>
                ))}
              </Command.List>
            </Command>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
