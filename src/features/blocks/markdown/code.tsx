import { memo, type ReactNode } from "react";
import { hasTerminalCodes, withoutTerminalCodes } from "@/core/text/terminal";
import { useModule } from "./use-module";

const loadHighlighter = (): Promise<typeof import("./highlight")> => import("./highlight");
const loadColours = (): Promise<typeof import("./terminal-colours")> => import("./terminal-colours");

const PLAIN = /^(?:|text|txt|plain|plaintext|log|output)$/;
/** Grammars take quadratic time over a long line or a long run without punctuation, which real code does not have. */
const SLOW_TO_HIGHLIGHT = /^.{400}|(?<![\w\s])[\w\s]{400}/m;
const DIFF_COLOURS: Record<string, string> = { "+": "text-ok", "-": "text-danger", "@": "text-faint" };

/** The inside of a code block or span. It is plain until the library that colours it has arrived. */
export const CodeText = memo(function CodeText({
  text,
  language,
}: {
  text: string;
  language: string;
}): ReactNode {
  const isOutput = hasTerminalCodes(text);
  const isSource = !isOutput && language !== "diff" && !PLAIN.test(language) && !SLOW_TO_HIGHLIGHT.test(text);
  const colours = useModule(loadColours, isOutput);
  const highlighter = useModule(loadHighlighter, isSource);

  if (isOutput) return colours?.colour(text) ?? withoutTerminalCodes(text);
  if (language !== "diff") return highlighter?.highlight(text, language) ?? text;
  return text.split(/(?<=\n)/).map((line, index) => (
    <span key={index} className={DIFF_COLOURS[line.charAt(0)]}>
      {line}
    </span>
  ));
});
