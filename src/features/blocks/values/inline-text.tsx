import { type ReactNode, use } from "react";
import { withLineBreaks, withUnicodeDecoded } from "@/core/text/escapes";
import { isStackTrace } from "@/core/text/stack-trace";
import { withoutTerminalCodes } from "@/core/text/terminal";
import { Code } from "@/ui/code-snippet";
import { ExternalLink } from "./external-link";
import { MarkupLimit } from "./markup-limit";

/** Code or bold must stand apart as words do, so that a glob or `2**3**4` is left as it is. Chinese and Japanese need no space. */
const CODE_OR_BOLD =
  /(?<![^\s(\u2e80-\uffef])(?:`(?<code>[^`\n]{1,200})`|\*\*(?<bold>[^\s*/][^*\n]{0,200})(?<![\s/])\*\*)(?![^\s.,:;!?)\u2e80-\uffef])/;
const LINK =
  /!?\[(?<words>[^[\]\n]{1,200})\]\((?<target>(?:https?:\/\/|mailto:)(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})(?: "[^"\n]{0,200}")?\)/;
const ADDRESS =
  /(?<![^\s(<\u2e80-\uffef])(?<address>https?:\/\/(?:[^\s()<>"\u2e80-\uffef]|\([^\s()]{0,200}\)){1,2000}(?<![.,:;!?'…]))(?!…)/;
const MARKUP = new RegExp([CODE_OR_BOLD, LINK, ADDRESS].map(({ source }) => source).join("|"), "g");

/** Pieces inside one that is bold or a link. */
const MOST_NESTED = 4;

/** How many of these values may have markup to draw. */
export const countMarkedUp = (values: unknown[]): number =>
  values.filter((value) => typeof value === "string" && /`|\*\*|:\/\/|mailto:/.test(value)).length;

export interface TextOptions {
  /** False inside a link, which cannot hold another. */
  linked?: boolean;
  /** Set for code and logs, in which nothing is markup or an escape. */
  printed?: boolean;
}

/** The text of a cell, a fact or an event, with the code, bold and links that models put into any sentence. */
export function InlineText({
  text,
  linked = true,
  printed = false,
}: { text: string } & TextOptions): ReactNode {
  const most = use(MarkupLimit);
  const plain = withoutTerminalCodes(text);
  const broken = withLineBreaks(plain);
  if (isStackTrace(broken)) return <bdi className="font-mono text-xs/5 whitespace-pre-wrap">{broken}</bdi>;
  return (
    <bdi className={plain.includes("\n") ? "whitespace-pre-wrap" : undefined}>
      {printed ? plain : withMarkup(withUnicodeDecoded(plain), linked, most)}
    </bdi>
  );
}

function withMarkup(text: string, linked: boolean, most: number): ReactNode[] {
  const nodes: ReactNode[] = [];
  let end = 0;
  for (const { 0: source, index, groups = {} } of text.matchAll(MARKUP)) {
    if (most-- === 0) break;
    nodes.push(text.slice(end, index), <Markup key={index} parts={groups} linked={linked} />);
    end = index + source.length;
  }
  return [...nodes, text.slice(end)];
}

function Markup({ parts, linked }: { parts: Partial<Record<string, string>>; linked: boolean }): ReactNode {
  const { code, bold, words = "", target, address } = parts;
  if (code) return <Code>{code}</Code>;
  if (bold) return <strong className="font-semibold">{withMarkup(bold, linked, MOST_NESTED)}</strong>;
  const content = address ?? withMarkup(words, false, MOST_NESTED);
  return linked ? <ExternalLink href={address ?? target ?? ""}>{content}</ExternalLink> : content;
}
