import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { Button } from "./button";
import { rememberFocus } from "./focus";
import { useCloseOnBack } from "./use-close-on-back";

export interface DialogWindowProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  /** `"table"` is wider still. */
  wide?: boolean | "table";
  /** A click outside, Escape and Back do not close it. For what cannot be seen again. */
  staysOpen?: boolean;
  /** The URL says whether it is open, so Back closes it already. */
  isInUrl?: boolean;
  role?: "dialog" | "alertdialog";
  children?: ReactNode;
}

/** An open dialog. */
export function DialogWindow({
  title,
  description,
  onClose,
  wide,
  staysOpen,
  isInUrl,
  role = "dialog",
  children,
}: DialogWindowProps): ReactNode {
  // Radix returns focus only to a trigger of its own.
  const restoreFocus = useRef<() => void>(null);
  const content = useRef<HTMLDivElement>(null);
  // A stray click must lose neither what has been typed nor the answer to a form that is being sent.
  // A form that is only an empty text box, such as a row's note, has nothing to lose.
  const ignoresOutside = (): boolean =>
    Boolean(
      staysOpen ||
      content.current?.querySelector("form :is(input, select, textarea:not(:placeholder-shown))"),
    );
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-scrim p-4 sm:py-[12vh]">
          <Primitive.Content
            ref={content}
            role={role}
            onInteractOutside={(event) => ignoresOutside() && event.preventDefault()}
            onEscapeKeyDown={(event) => staysOpen && event.preventDefault()}
            {...(description ? {} : { "aria-describedby": undefined })}
            onOpenAutoFocus={() => (restoreFocus.current = rememberFocus())}
            onCloseAutoFocus={() => restoreFocus.current?.()}
            className={clsx(
              "relative w-full min-w-0 rounded-xl border bg-raised p-5 shadow-overlay outline-none",
              wide === "table" ? "max-w-5xl" : wide ? "max-w-2xl" : "max-w-md",
            )}
          >
            <Primitive.Title className="pr-8 text-lg font-semibold wrap-anywhere">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="mt-1 wrap-anywhere text-muted">
                {description}
              </Primitive.Description>
            )}
            <div className="mt-4">{children}</div>
            <Primitive.Close asChild>
              <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-4 right-3">
                <X />
              </Button>
            </Primitive.Close>
            {!isInUrl && <CloseOnBack onBack={() => staysOpen || onClose()} />}
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

function CloseOnBack({ onBack }: { onBack: () => void }): null {
  useCloseOnBack(onBack);
  return null;
}
