import { startTransition, useEffect, useState } from "react";

/** A module that is fetched once it is needed. Undefined until it arrives, or if it cannot be fetched. */
export function useModule<Module>(load: () => Promise<Module>, needed = true): Module | undefined {
  const [module, setModule] = useState<Module>();
  useEffect(() => {
    // Hundreds of formulas or listings may be waiting for it, and a transition lets the page answer between them.
    const keep = (loaded: Module): void => startTransition(() => setModule(loaded));
    // The plain text that stands in for it is complete, so a failure needs no notice.
    if (needed) load().then(keep, () => {});
  }, [load, needed]);
  return needed ? module : undefined;
}
