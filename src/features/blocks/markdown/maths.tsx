import { type ReactNode, useMemo } from "react";
import { texOf, type Verbatim } from "@/core/text/verbatim";
import { useModule } from "./use-module";

const loadTypesetter = (): Promise<typeof import("./typeset")> => import("./typeset");

/** A formula. It shows its source until the typesetter has arrived, and for good if it does not parse. */
export function Maths({ kind, source }: Verbatim): ReactNode {
  const isDisplay = kind === "displayMaths";
  const typesetter = useModule(loadTypesetter);
  const html = useMemo(
    // In a quotation, each further line of the source starts with the quotation's mark.
    () => typesetter?.typeset(texOf(source).replace(/\n>/g, "\n"), isDisplay),
    [typesetter, source, isDisplay],
  );
  const className = isDisplay ? "maths-display" : undefined;
  if (html)
    return (
      <span
        className={className}
        tabIndex={isDisplay ? 0 : undefined}
        dangerouslySetInnerHTML={{ __html: html }}
      />
    );
  return <span className={className ?? "whitespace-pre-wrap"}>{source}</span>;
}
