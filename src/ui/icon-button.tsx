import type { ReactNode } from "react";
import { Button, type ButtonProps } from "./button";
import { Tooltip } from "./tooltip";

// Apart from `Button`, which every layout and error page has, so that the tooltip is not bundled into each.

/** A button that shows only an icon; `label` names it, on hover and to screen readers. */
export function IconButton({ label, ...props }: ButtonProps & { label: string }): ReactNode {
  return (
    <Tooltip content={label}>
      <Button variant="ghost" size="icon" aria-label={label} {...props} />
    </Tooltip>
  );
}
