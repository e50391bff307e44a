import { Image, Square, SquareCheck } from "lucide-react";
import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkBreaks from "remark-breaks";
import { prepare, unparsed } from "@/core/text/markdown-syntax";
import { ExternalLink } from "@/features/blocks/values/external-link";
import { ErrorBoundary } from "@/ui/error-boundary";
import { CodeText } from "./code";
import { FootnoteBody, FootnoteContext, FootnoteMark } from "./footnote";
import { Maths } from "./maths";
import { markMatches } from "./search-marks";

const OUTWARD = /^(?:https?:\/\/|mailto:)/i;

const elements: Components = {
  // The report's title is the page's only h1.
  h1: ({ children }) => <h2 className="text-xl tracking-tight">{children}</h2>,
  a: ({ href = "", children }) =>
    OUTWARD.test(href) ? <ExternalLink href={href}>{children}</ExternalLink> : children,
  // Loading an image would tell its host who read the report, and when.
  img: ({ src, alt }) => {
    const name = (
      <>
        <Image className="mr-1 inline align-[-3px]" />
        {alt || "Image"}
      </>
    );
    return typeof src === "string" && OUTWARD.test(src) ? (
      <ExternalLink href={src}>{name}</ExternalLink>
    ) : (
      name
    );
  },
  input: ({ checked }) =>
    checked ? (
      <SquareCheck role="img" aria-label="Done" className="text-accent" />
    ) : (
      <Square role="img" aria-label="Not done" className="text-faint" />
    ),
  code: ({ className = "", children }) => (
    <code>
      {typeof children === "string" ? (
        <CodeText text={children} language={className.replace("language-", "").toLowerCase()} />
      ) : (
        children
      )}
    </code>
  ),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <div tabIndex={0} className="table-frame">
      <table>{children}</table>
    </div>
  ),
};

const components = {
  ...elements,
  "x-maths": Maths,
  "x-footnote-mark": FootnoteMark,
  "x-footnote": FootnoteBody,
};

interface MarkdownProps {
  text: string;
  /** A search whose matches to mark. */
  search?: string;
  /** Shows only the footnote of this identifier. */
  footnote?: string;
}

export const Markdown = memo(function MarkdownText({ text, search, footnote }: MarkdownProps): ReactNode {
  const plain = <p className="whitespace-pre-wrap">{unparsed(text)}</p>;
  const prepared = prepare(text, footnote);
  if (!prepared) return plain;
  const { source, plugins } = prepared;
  return (
    <ErrorBoundary fallback={plain}>
      <FootnoteContext value={(note) => <Markdown text={text} footnote={note} />}>
        <ReactMarkdown
          remarkPlugins={[remarkBreaks, ...plugins]}
          rehypePlugins={search ? [[markMatches, search]] : []}
          components={components}
        >
          {source}
        </ReactMarkdown>
      </FootnoteContext>
    </ErrorBoundary>
  );
});
