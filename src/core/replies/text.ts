/** Text of several lines that any database stores: no other control characters, and no half of an emoji. */
export function tidyLines(text: string): string {
  return text
    .toWellFormed()
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, " ")
    .trim();
}

export const onOneLine = (text: string): string => tidyLines(text).replace(/\s+/g, " ");
