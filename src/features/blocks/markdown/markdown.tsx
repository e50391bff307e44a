import { Image, Square, SquareCheck } from "lucide-react";
import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { ExternalLink } from "@/features/blocks/values/external-link";
import { ErrorBoundary } from "@/ui/error-boundary";

const OUTWARD = /^(?:https?:\/\/|mailto:)/i;

interface MarkdownNode {
  type: string;
  value?: string;
  children?: MarkdownNode[];
}

/** HTML is shown as text, but for `<br>`: a table's cell has no other way to break a line. */
function readBreakTags(node: MarkdownNode): void {
  if (node.type === "html" && /^<br ?\/?>$/i.test(node.value ?? "")) node.type = "break";
  node.children?.forEach(readBreakTags);
}

// A single tilde means "about", as in "~5 to ~8".
const plugins: Options["remarkPlugins"] = [
  [remarkGfm, { singleTilde: false }],
  remarkBreaks,
  () => readBreakTags,
];

const DIFF_COLOURS: Record<string, string> = { "+": "text-ok", "-": "text-danger", "@": "text-faint" };

function diffLines(diff: string): ReactNode {
  return diff.split(/(?<=\n)/).map((line, index) => (
    <span key={index} className={DIFF_COLOURS[line.charAt(0)]}>
      {line}
    </span>
  ));
}

const components: Components = {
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
  code: ({ className, children }) => (
    <code>
      {className === "language-diff" && typeof children === "string" ? diffLines(children) : children}
    </code>
  ),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <div tabIndex={0} className="table-frame">
      <table>{children}</table>
    </div>
  ),
};

export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <ErrorBoundary fallback={<p className="whitespace-pre-wrap">{text}</p>}>
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text}
      </ReactMarkdown>
    </ErrorBoundary>
  );
});
