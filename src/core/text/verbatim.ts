import { changeOutsideCode } from "./code";

// The parts of a text that markdown would misread: it drops a formula's backslashes, and takes the stars of
// "$5*2 and $6*3" for italics. Every repeat below is bounded, so that a scan takes linear time.

export interface Verbatim {
  kind: "maths" | "displayMaths" | "citations" | "literal";
  /** As it was written, delimiters included. */
  source: string;
}

const NO_BLANK_LINE = String.raw`(?!\n[ \t]{0,8}\r?\n)`;
const between = (open: string, close: string, longest: number): string =>
  `${open}(?:(?!${open}|${close})${NO_BLANK_LINE}[^]){1,${longest}}${close}`;

const DISPLAY_MATHS = [
  between(String.raw`\$\$`, String.raw`\$\$`, 4000),
  between(String.raw`(?<!\\)\\\[`, String.raw`\\\]`, 4000),
  between(
    String.raw`\\begin\{(?:equation|align|gather)\*?\}`,
    String.raw`\\end\{(?:equation|align|gather)\*?\}`,
    4000,
  ),
];
const INLINE_MATHS = [
  between(String.raw`\\\(`, String.raw`\\\)`, 1000),
  // A price has a space before the next dollar sign, or a digit after it.
  String.raw`(?<![\w$])\$(?=\S)(?:[^$\n\\]|\\.){1,500}(?<!\s)\$(?![\w${"$"}{(])`,
];
const NUMBERS = String.raw`\[\d{1,3}(?:[,;–-] ?\d{1,3}){0,20}\]`;
const CITATIONS = String.raw`(?<![\]!])(?!(?<=^ {0,3})\[\d+\]:)(?:${NUMBERS}){1,20}(?![(\[])`;
const LITERALS = [
  // Windows paths.
  String.raw`(?:(?<![A-Za-z\d])[A-Za-z]:|(?<![^\s(])\\(?=\\\w)|(?<![^\s(])\.{1,2}(?=\\[\w.]))(?:\\[\w.$~{}@#-]{0,100}(?:(?: [\w()]{1,30}){1,3}(?=\\))?){1,40}(?:(?<=\\)\*(?!\*))?`,
  // Products and powers.
  String.raw`(?<=[A-Za-z\d)%])(?:\*(?=[A-Za-z\d($€£]|[-.]\d)|\*\*(?=\d))`,
  // Wildcards: src/**/*.ts, *.log, count(*), */5.
  String.raw`(?<=/)\*\*(?=/)|\*\*(?=/\*\.)|(?<=/)\*(?=[./])|(?<![^\s(])\*(?=\.\w|\)|/\d)`,
  // Regular expressions, known by a class such as \d+.
  String.raw`(?<![^\s(])[^\s*(]{0,60}\\[dsw][+*{](?:(?!\*\*)\S){0,100}`,
  // Names such as __init__.py.
  String.raw`(?<=[./])__\w{1,40}__|__\w{1,40}__(?=\.\w|\()`,
];
/** Passed over, so that nothing inside them is taken for one of the above. */
const ADDRESS_OR_ESCAPE = String.raw`https?://[^\s<>)\[\]]{1,2000}|\\[\\$*]`;

const VERBATIM = new RegExp(
  [DISPLAY_MATHS, INLINE_MATHS, [CITATIONS], LITERALS, [ADDRESS_OR_ESCAPE]]
    .map((each) => `(${each.join("|")})`)
    .join("|"),
  "gm",
);

/** Replaces each such part of the markdown, outside its code. */
export function replaceVerbatim(markdown: string, replace: (found: Verbatim) => string): string {
  return changeOutsideCode(markdown, (prose) =>
    prose.replace(
      VERBATIM,
      (source, display?: string, inline?: string, citations?: string, literal?: string) => {
        if (display || inline)
          return isFormula(source) ? replace({ kind: display ? "displayMaths" : "maths", source }) : source;
        return citations || literal ? replace({ kind: citations ? "citations" : "literal", source }) : source;
      },
    ),
  );
}

export function hasMaths(markdown: string): boolean {
  let found = false;
  replaceVerbatim(markdown, ({ kind }) => {
    found ||= kind === "maths" || kind === "displayMaths";
    return "";
  });
  return found;
}

/** A formula without its delimiters. */
export function texOf(source: string): string {
  if (source.startsWith("\\begin")) return source;
  const width = /^\$[^$]/.test(source) ? 1 : 2;
  return source.slice(width, -width);
}

/** The same delimiters also mark prices, shell variables and brackets that were escaped for markdown. */
function isFormula(source: string): boolean {
  const tex = texOf(source).trim();
  if (/\\[A-Za-z{,;|]/.test(tex)) return true;
  if (source.startsWith("\\[")) return /^\\\[\s|[=^<>+]|\b[A-Za-z]_/.test(source);
  const hasWords = /(?<![\w{])[A-Za-z]{3,}(?![\w(}])|[^\P{L}\p{sc=Latin}\p{sc=Greek}]/u.test(tex);
  if (source.startsWith("\\(")) return !hasWords || /^\\\(\s|[=^_]/.test(source);
  if (!/^[\w([{|+\p{sc=Greek}-]/u.test(tex) || !/[\w)\]}|'!*+\p{sc=Greek}]$/u.test(tex) || tex.includes("**"))
    return false;
  if (/[=^]|_\{/.test(tex)) return true;
  return !hasWords && (!/^\d/.test(tex) || /^[\d./]+[a-z]?$|^\d+[a-z]? ?[+<>]/.test(tex));
}
