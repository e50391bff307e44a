import type { ReactNode } from "react";
import { shortAddress } from "./wording";

/** A link that an agent wrote. Without children, it reads as its address less the scheme. */
export function ExternalLink({ href, children }: { href: string; children?: ReactNode }): ReactNode {
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer nofollow" className="link">
      {children ?? shortAddress(href)}
    </a>
  );
}
