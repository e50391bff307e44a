import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { CodeSnippet } from "@/ui/code-snippet";
import { Dialog } from "@/ui/dialog";

interface ShownOnceProps {
  title: string;
  description: string;
  secret: string;
  /** What the secret is, as in "Copy {label}". */
  label: string;
  onDone: () => void;
  /** Shown under the secret. */
  children?: ReactNode;
}

/** A key or a link that the server keeps only a hash of. */
export function ShownOnce({
  title,
  description,
  secret,
  label,
  onDone,
  children,
}: ShownOnceProps): ReactNode {
  return (
    <Dialog
      open
      staysOpen
      onOpenChange={onDone}
      title={title}
      description={`${description} You see it only this once.`}
    >
      <CodeSnippet code={secret} label={label} wrap />
      {children}
      <div className="mt-5 flex justify-end">
        <Button variant="primary" onClick={onDone}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
