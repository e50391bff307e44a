import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Json } from "@/core/json/value";
import { countOf } from "@/core/values/format";
import { isLink } from "@/core/values/text";
import type { JsonNode } from "@/core/view/blocks";
import { PAGE_SIZE } from "@/core/view/page-size";
import { childrenOf, type JsonPath, nodeOf, valueAt } from "@/core/view/json-nodes";
import { PageFailure } from "@/features/blocks/paging/page-failure";
import { leading, usePages } from "@/features/blocks/paging/use-pages";
import { ExternalLink } from "@/features/blocks/values/external-link";
import { Button } from "@/ui/button";
import { CopyButton } from "@/ui/copy-button";

/** About how many lines a tree unfolds by itself. Each node shares its allowance among its children. */
const OPEN_LINES = 400;

interface NodeProps {
  /** The block that serves the children of nodes too large to have been sent. */
  block: string;
  node: JsonNode;
  sent?: JsonNode[];
  /** Its value, if the browser holds that. */
  value: Json | undefined;
  path: JsonPath;
  allowance: number;
}

export function JsonTree(root: Pick<NodeProps, "block" | "node" | "sent" | "value">): ReactNode {
  return (
    <ul className="overflow-x-auto font-mono text-xs/6">
      <Node {...root} path={[]} allowance={OPEN_LINES} />
    </ul>
  );
}

/** A tree for a value that is already here in full. */
export function JsonValue({ value }: { value: Json }): ReactNode {
  return <JsonTree block="" node={nodeOf(null, value)} value={value} />;
}

function Node(props: NodeProps): ReactNode {
  const { node, value, allowance } = props;
  const { key, size } = node;
  const [open, setOpen] = useState(allowance >= PAGE_SIZE || (value !== undefined && size <= allowance));
  const name = key !== null && (
    <span className={typeof key === "number" ? "text-faint" : "text-muted"}>{key}: </span>
  );

  return (
    <li>
      <div className="group/line flex min-w-48 items-start rounded-sm hover:bg-subtle">
        {size > 0 ? (
          <button
            type="button"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="flex min-w-0 rounded-sm pr-1 text-left wrap-anywhere -outline-offset-2"
          >
            <ChevronRight className={clsx("mx-0.75 mt-1.25 size-3.5 text-faint", open && "rotate-90")} />
            <span>
              {name}
              <span className="text-faint">{outline(node)}</span>
            </span>
          </button>
        ) : (
          <span className="min-w-0 pr-1 pl-5 wrap-anywhere whitespace-pre-wrap">
            {name}
            <Literal value={value ?? null} />
          </span>
        )}
        {value !== undefined && (
          <CopyButton
            text={() => (typeof value === "string" ? value : JSON.stringify(value, null, 2))}
            label={`Copy ${key ?? "all"}`}
            size="icon-sm"
            className={clsx(
              "group-hover/line:opacity-100 focus-visible:opacity-100 print:hidden [&_svg]:size-3.5",
              key !== null && "opacity-0",
            )}
          />
        )}
      </div>
      {open && size > 0 && <Children {...props} />}
    </li>
  );
}

function Children({ block, node, value, sent = [], path, allowance }: NodeProps): ReactNode {
  const isText = node.type === "value";
  const pageSize = isText ? 1 : PAGE_SIZE;
  const [wanted, setWanted] = useState(pageSize);
  const pages = usePages({
    listing: { block, path: JSON.stringify(path) },
    sent: { rows: sent, total: value === undefined ? node.size : 0 },
    to: wanted,
    pageSize,
  });
  const children =
    value === undefined ? leading(pages, wanted).map(({ item }) => item) : childrenOf(value, 0, wanted);
  const loading = children.length < Math.min(wanted, node.size);

  return (
    <div className="ml-2.25 border-l pl-1.5">
      {isText ? (
        <p className="pl-5 wrap-anywhere whitespace-pre-wrap">
          {children.map((piece) => piece.value).join("")}
        </p>
      ) : (
        <ul>
          {children.map((child) => {
            const key = child.key ?? "";
            const held = value === undefined ? child.value : valueAt(value, [key]);
            return (
              <Node
                key={key}
                block={block}
                node={child}
                value={held}
                path={[...path, key]}
                allowance={allowance / node.size}
              />
            );
          })}
        </ul>
      )}
      <PageFailure pages={pages} />
      {children.length < node.size && !pages.failure && (
        <Button
          variant="ghost"
          size="sm"
          busy={loading}
          onClick={() => setWanted(wanted + pageSize)}
          className="ml-3 font-sans"
        >
          {isText ? "Show more" : `Show more (${countOf(node.size - children.length, "item")} left)`}
        </Button>
      )}
    </div>
  );
}

function outline({ type, size }: JsonNode): string {
  if (type === "value") return "long text";
  return type === "array" ? `[${countOf(size, "item")}]` : `{${countOf(size, "key")}}`;
}

function Literal({ value }: { value: Json }): ReactNode {
  if (typeof value !== "string") return <span className="text-accent">{JSON.stringify(value)}</span>;
  return (
    <>&quot;{isLink(value) ? <ExternalLink href={value}>{value}</ExternalLink> : <bdi>{value}</bdi>}&quot;</>
  );
}
