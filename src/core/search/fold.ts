const NOT_ASCII = /[\u0080-\uffff]/;

/** Scripts in which spaces do not separate the words that people look for. */
export const UNSPACED =
  "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";

/** Accents, Hebrew and Arabic vowel signs, the tatweel, and characters that take no space. */
const IGNORED =
  /[\u0300-\u036f]|[\u0591-\u05bd\u05c1\u05c2]|[\u0610-\u061a\u064b-\u065f\u0670]|[\ufe00-\ufe0f]|[\u00ad\u0640\u200c\u2060]|\u200d/g;

/** Letters that people type as another, and that Unicode does not decompose. */
const LOOKALIKES = new Map(
  "ß:ss æ:ae œ:oe ø:o ł:l đ:d ð:d þ:th ı:i ς:σ ٱ:ا ى:ي ی:ي ة:ه ک:ك"
    .split(" ")
    .map((pair) => [pair.charAt(0), pair.slice(2)]),
);
const LOOKALIKE = new RegExp(`[${[...LOOKALIKES.keys()].join("")}]`, "g");
const ARABIC_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g;

export function isAscii(text: string): boolean {
  return !NOT_ASCII.test(text);
}

/** Text without the differences that search ignores: case, accents, width and letter forms. */
export function fold(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return (
    text
      // Normalising sorts each run of marks in quadratic time, so runs longer than any script needs are cut.
      .replace(/([\p{M}\uff9e\uff9f]{8})[\p{M}\uff9e\uff9f]{1,4096}/gu, "$1 ")
      .normalize("NFKD")
      .toLowerCase()
      .replace(IGNORED, "")
      .replace(LOOKALIKE, (letter) => LOOKALIKES.get(letter) ?? letter)
      .replace(ARABIC_DIGIT, (digit) => String(digit.charCodeAt(0) % 16))
      .normalize("NFC")
  );
}

/** Reads the escapes left in text that was encoded twice. */
export function unescapeText(text: string): string {
  return text.replace(/\\(?:[nrt]|u([0-9a-fA-F]{4}))/g, (_escape, code?: string) =>
    code === undefined ? " " : String.fromCharCode(parseInt(code, 16)),
  );
}
