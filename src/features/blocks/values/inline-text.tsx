import type { ReactNode } from "react";
import { Code } from "@/ui/code-snippet";

/** Code or bold that stands apart as words do, so that a glob or `2**3**4` is left as it is. */
const MARKED = /(?<![^\s(])(`[^`\n]{1,200}`|\*\*[^\s*/][^*\n]{0,200}(?<![\s/])\*\*)(?![^\s.,:;!?)])/;

/** Short text, with the code and bold that models put into any sentence. */
export function InlineText({ text }: { text: string }): ReactNode {
  return (
    <bdi>
      {text.split(MARKED).map((part, index) => {
        if (index % 2 === 0) return part;
        return part.startsWith("`") ? (
          <Code key={index}>{part.slice(1, -1)}</Code>
        ) : (
          <strong key={index} className="font-semibold">
            {part.slice(2, -2)}
          </strong>
        );
      })}
    </bdi>
  );
}
