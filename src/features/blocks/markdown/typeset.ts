import { renderToString } from "katex";
import "katex/dist/katex.min.css";

/** A macro, or an alignment of a hundred columns, lets a short formula grow without limit. */
const UNBOUNDED =
  /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![A-Za-z])|\{align(?:ed)?at\*?\}(?!\{\d\d?\})/;

/** The formula as HTML, or null if it does not parse. Untrusted, it can hold no link, image or markup of its own. */
export function typeset(tex: string, displayMode: boolean): string | null {
  if (UNBOUNDED.test(tex)) return null;
  try {
    // TeX would take a bare % for a comment, and drop the rest of the line.
    return renderToString(tex.replace(/(?<!\\)%/g, "\\%"), {
      displayMode,
      trust: false,
      strict: "ignore",
      maxSize: 10,
    });
  } catch {
    return null;
  }
}
