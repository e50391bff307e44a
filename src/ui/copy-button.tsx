"use client";

import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button, type ButtonProps } from "./button";
import { IconButton } from "./icon-button";
import { toast } from "./toast";

/** Text, or a way to get it once it is wanted. */
type Source = string | (() => string | Promise<string>);

/** Works on plain HTTP too, where browsers withhold the clipboard API. Tells the reader if it fails. */
export async function copyText(source: Source): Promise<boolean> {
  try {
    if (await copy(typeof source === "string" ? source : await source())) return true;
    toast.error("The browser did not allow copying.");
  } catch (error) {
    toast.error(error instanceof Error ? error.message : String(error));
  }
  return false;
}

interface CopyButtonProps extends ButtonProps {
  text: Source;
  /** Names the button when it has no children, and so shows only its icon. */
  label?: string;
}

export function CopyButton({ text, label = "Copy", children, ...props }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  const onClick = async (): Promise<void> => setCopied(await copyText(text));
  const icon = copied ? <Check className="text-ok" /> : <Copy />;
  return children ? (
    <Button onClick={onClick} {...props}>
      {icon}
      {children}
    </Button>
  ) : (
    <IconButton label={copied ? "Copied" : label} onClick={onClick} {...props}>
      {icon}
    </IconButton>
  );
}
