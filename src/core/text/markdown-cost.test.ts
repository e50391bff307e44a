import { expect, test } from "vitest";
import { partsOfMarkdown } from "@/core/messages/from-markdown";
import { lineCosts } from "./markdown-cost";

const part = (unit: string) => unit.repeat(11_900 / unit.length);

test.each(
  Object.entries({
    prose: part("Demand held steady in the north, and rose a little elsewhere.\n\n"),
    "a list of links": part("- **Alder Freight** rose [12%](https://example.com/a_b) in `q3`\n"),
    "a table of figures": `| a | b | c | d |\n|---|---|---|---|\n${part("| 1 | 22 | 4.5 | 7 |\n")}`,
    "an outline": part("1. One\n   - Two\n     - Three\n       - Four\n         > Five, and so on\n"),
    "a log": `\`\`\`\n${part("\x1b[32m[INFO]\x1b[0m [main] job_id=7 done\n")}\`\`\``,
    "a long address": `See https://example.com/?q=${"a1".repeat(1000)}`,
  }),
)("a full part of %s is parsed", (_, text) => expect(lineCosts(text)).not.toBeNull());

test.each(
  Object.entries({
    "deep lists": `${"- ".repeat(3000)}a`,
    "deep lists between terminal codes": `${"-\x1b[0m ".repeat(1000)}a`,
    "deep quotations": `${">".repeat(3000)}a`,
    "deep footnotes": `${"[^a]: ".repeat(1000)}a`,
    "a ragged table": `${"|a".repeat(1400)}\n${"|-".repeat(1400)}\n${"a\n".repeat(100)}`,
    "a ragged table with old line breaks": `${"|a".repeat(400)}\r${"|-".repeat(400)}\r${"a\r".repeat(400)}`,
    brackets: part("]"),
    stars: part("*a_ "),
    addresses: part("www.a_"),
  }),
)("%s are left as written, in a message too", (_, text) => {
  expect(lineCosts(text)).toBeNull();
  expect(partsOfMarkdown(text)).toEqual([{ kind: "code", text: text.replaceAll("\x1b[0m", "") }]);
});
