import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import { Slot } from "radix-ui";
import type { ComponentProps, MouseEvent, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-accent-solid text-white shadow-control hover:brightness-95",
  secondary: "border border-line-strong bg-raised text-ink shadow-control hover:bg-subtle",
  ghost: "text-muted hover:bg-subtle hover:text-ink data-[state=open]:bg-subtle",
  danger: "bg-danger-solid text-white shadow-control hover:brightness-95",
};
const SIZES = { sm: "h-7 px-2", md: "h-8 px-3", lg: "h-10 px-4", icon: "size-8", "icon-sm": "size-6" };

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** Shows a spinner, and takes no clicks. */
  busy?: boolean;
  /** Styles the only child, such as a link, in place of a `<button>`. */
  asChild?: boolean;
}

export function Button({
  variant = "secondary",
  size = "md",
  busy,
  asChild = false,
  disabled,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  const Element = asChild ? Slot.Root : "button";
  const commits =
    busy !== undefined || props.type === "submit" || variant === "primary" || variant === "danger";
  return (
    <Element
      type={asChild ? undefined : "button"}
      disabled={disabled || busy}
      onClickCapture={commits && !asChild ? ignoreRepeats : undefined}
      className={clsx(
        "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md text-sm font-medium whitespace-nowrap transition-colors select-none disabled:opacity-60",
        VARIANTS[variant],
        SIZES[size],
        className,
      )}
      {...props}
    >
      {busy && <LoaderCircle className="animate-spin" />}
      <Slot.Slottable>{children}</Slot.Slottable>
    </Element>
  );
}

const justPressed = new WeakSet<Element>();

/**
 * A button that makes or changes something acts once. `busy` takes a moment to show, so a press before the next paint
 * is ignored. So is the second half of a double click, which may land on a button that has taken the first one's place.
 */
function ignoreRepeats(click: MouseEvent): void {
  const button = click.currentTarget;
  if (click.detail > 1 || justPressed.has(button)) {
    click.preventDefault();
    click.stopPropagation();
    return;
  }
  justPressed.add(button);
  requestAnimationFrame(() => setTimeout(() => justPressed.delete(button)));
}
