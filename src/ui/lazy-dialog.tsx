"use client";

import { type ComponentType, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { SECOND } from "@/core/time";
import { toast } from "./toast";

const RETRY_MS = 2 * SECOND;

/** Fetches the code that all dialogs share, at a sign that one is about to be opened. */
export function preloadDialogs(): void {
  import("./dialog-window").catch(() => undefined);
}

/**
 * A dialog whose code is fetched when it is first shown. If that fails it says so and closes, where `next/dynamic`
 * would replace the whole page with an error.
 */
export function lazyDialog<Props extends { onClose: () => void; staysOpen?: boolean }>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let loaded: { Content: ComponentType<Props> } | undefined;
  const fetchCode = async (): Promise<typeof loaded> => (loaded ??= { Content: await load() });

  return function LazyDialog(props: Props): ReactNode {
    const [code, setCode] = useState(loaded);
    const [failures, setFailures] = useState(0);
    const onFailed = useEffectEvent(() => {
      toast.error("This could not be opened. Check your connection, or reload the page.", { id: "dialog" });
      // What cannot be seen again waits for the connection instead.
      if (props.staysOpen) setTimeout(() => setFailures(failures + 1), RETRY_MS);
      else props.onClose();
    });
    useEffect(() => {
      preloadDialogs();
      fetchCode().then(setCode, () => onFailed());
    }, [failures]);
    return code && <code.Content {...props} />;
  };
}
