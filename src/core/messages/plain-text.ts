import type { Line } from "./lines";
import { type Markup, writeLines } from "./markup";

const PLAIN_TEXT: Markup = {
  icons: {
    error: "[error]",
    warning: "[warning]",
    question: "",
    ok: "",
    dismissed: "",
    report: "",
    reply: "",
    plain: "",
  },
  marks: { struck: "~~" },
  escape: (text) => text,
  link: (_, url) => `\n  ${url}`,
  codeBlock: (text) => text.replace(/^/gm, "    "),
};

export function plainText(lines: Line[]): string {
  return writeLines(lines, PLAIN_TEXT).replaceAll(" \n", "\n");
}
