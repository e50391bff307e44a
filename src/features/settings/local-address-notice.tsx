import type { ReactNode } from "react";
import { Code } from "@/ui/code-snippet";
import { Notice } from "@/ui/notice";

const THIS_MACHINE = /^(?:localhost|127\.[\d.]+|\[::1\])$/;

/** Warns, with `children` as its first sentence, if no other machine can open `url`. */
export function LocalAddressNotice({ url, children }: { url: string; children: ReactNode }): ReactNode {
  if (!THIS_MACHINE.test(new URL(url).hostname)) return null;
  return (
    <Notice tone="warning" className="mt-3">
      {children} For a link that others can open, serve Debrief where they reach it, and set{" "}
      <Code>DEBRIEF_PUBLIC_URL</Code>.
    </Notice>
  );
}
