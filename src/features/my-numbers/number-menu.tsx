import { ArrowLeft, ArrowRight, Check, Ellipsis, Pencil, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { NUMBER_NAME_LENGTH } from "@/core/my-numbers/limits";
import type { MyNumber, Show } from "@/core/my-numbers/schemas";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { Form } from "@/ui/form";
import { FormActions } from "@/ui/form-actions";
import { Menu, MenuItem, MenuSeparator } from "@/ui/menu";
import { TextField } from "@/ui/text-field";
import { toastFailure } from "@/ui/toast-failure";
import { SHOWS } from "./wording";

interface NumberMenuProps {
  number: MyNumber;
  position: number;
  isLast: boolean;
}

export function NumberMenu({ number: { id, name, show }, position, isLast }: NumberMenuProps): ReactNode {
  const utils = trpc.useUtils();
  const afterwards = { onSuccess: () => utils.myNumbers.invalidate(), onError: toastFailure };
  const update = trpc.myNumbers.update.useMutation(afterwards);
  const remove = trpc.myNumbers.remove.useMutation(afterwards);
  const [isRenaming, setRenaming] = useState(false);
  const rename = trpc.myNumbers.update.useMutation({
    onSuccess: () => utils.myNumbers.invalidate().then(() => setRenaming(false)),
  });
  const trigger = (
    <Button
      variant="ghost"
      size="icon-sm"
      aria-label={`Actions for ${name}`}
      className="relative -mr-2 print:hidden"
    >
      <Ellipsis className="text-faint" />
    </Button>
  );

  return (
    <>
      <Menu trigger={trigger}>
        {(Object.keys(SHOWS) as Show[]).map((choice) => (
          <MenuItem
            key={choice}
            role="menuitemradio"
            aria-checked={choice === show}
            onSelect={() => update.mutate({ id, show: choice })}
          >
            <Check className={choice === show ? undefined : "invisible"} /> {SHOWS[choice].choice}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem onSelect={() => setRenaming(true)}>
          <Pencil /> Rename
        </MenuItem>
        <MenuItem disabled={position === 0} onSelect={() => update.mutate({ id, position: position - 1 })}>
          <ArrowLeft /> Move earlier
        </MenuItem>
        <MenuItem disabled={isLast} onSelect={() => update.mutate({ id, position: position + 1 })}>
          <ArrowRight /> Move later
        </MenuItem>
        <MenuItem onSelect={() => remove.mutate({ id })}>
          <X /> Remove
        </MenuItem>
      </Menu>
      <Dialog title="Rename this number" open={isRenaming} onOpenChange={setRenaming}>
        <Form className="space-y-4" onSubmit={(field) => rename.mutate({ id, name: field("name") })}>
          <TextField
            label="Name"
            name="name"
            required
            pattern=".*\S.*"
            maxLength={NUMBER_NAME_LENGTH}
            defaultValue={name}
          />
          <FormActions sending={rename}>Rename</FormActions>
        </Form>
      </Dialog>
    </>
  );
}
