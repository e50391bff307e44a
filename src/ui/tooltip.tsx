"use client";

import { Tooltip as Primitive } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  return (
    <Primitive.Provider delayDuration={400} disableHoverableContent>
      <Primitive.Root>
        {/* Focus that a script moves, as when a dialog opens or closes, should not raise a tooltip. */}
        <Primitive.Trigger asChild onFocus={(event) => event.relatedTarget ?? event.preventDefault()}>
          {children}
        </Primitive.Trigger>
        <Primitive.Portal>
          <Primitive.Content
            sideOffset={6}
            collisionPadding={8}
            className="z-50 max-w-72 rounded-md bg-ink px-2 py-1 text-xs text-surface print:hidden"
          >
            {content}
          </Primitive.Content>
        </Primitive.Portal>
      </Primitive.Root>
    </Primitive.Provider>
  );
}
