import type { ReactNode } from "react";
import type { Json } from "@/core/json/value";
import { cellText, momentIn, quantityIn } from "@/core/values/cell";
import { countOf } from "@/core/values/format";
import { clip, isBlank, isLink, isScalar, soleItem, textOf } from "@/core/values/text";
import type { Column, Row } from "@/core/view/blocks";
import { meaningOf } from "@/core/view/shapes/keys";
import { displayName } from "@/core/view/shapes/names";
import { toneOfState } from "@/core/view/shapes/states";
import { Badge } from "@/ui/badge";
import { padDecimals } from "./decimals";
import { InlineText } from "./inline-text";
import { Scalar } from "./scalar";
import { SentTime } from "./sent-time";
import { Shortened } from "./shortened";
import { shortAddress } from "./wording";

const GIST_ITEMS = 8;
const GIST_LENGTH = 120;

interface CellProps {
  column: Column;
  value: Json;
  /** Needed where each row names its own currency or unit. */
  row?: Row;
  /** False where the cell is itself inside a link. */
  linked?: boolean;
  decimals?: number;
}

/** A table's cell, as its column's type reads. One that does not fit the type is shown as it was sent. */
export function Cell({ column, value, row, linked = true, decimals = 0 }: CellProps): ReactNode {
  const moment = momentIn(column, value);
  if (moment) return <SentTime sent={textOf(soleItem(value))} moment={moment} />;
  if (!isScalar(value))
    return <span className={displayName(value) === null ? "text-muted" : undefined}>{gist(value)}</span>;
  if (value === null || value === "") return <Scalar value={null} />;

  if (quantityIn(column, value, row)) {
    const text = cellText(column, value, row);
    if (typeof value === "string") return text;
    const whole = cellText({ ...column, exact: true }, value, row);
    return whole === text || !linked ? (
      padDecimals(text, decimals)
    ) : (
      <Shortened whole={whole}>{text}</Shortened>
    );
  }
  if (column.type === "badge") {
    return (
      <Badge tone={toneOfState(String(value)) ?? "neutral"}>
        <span className="truncate">
          <InlineText text={String(value)} linked={linked} />
        </span>
      </Badge>
    );
  }
  if (!linked && isLink(value)) return shortAddress(String(value));
  if (isBlank(value)) return <span className="text-faint">{value}</span>;
  const { printed, source } = meaningOf(column.key);
  return <Scalar value={value} linked={linked} printed={printed || source} />;
}

/** A nested value on one line. The row's detail has the whole of it. */
export function gist(value: Json): string {
  if (isScalar(value)) return textOf(value);
  const name = displayName(value);
  if (name !== null) return clip(name, GIST_LENGTH);
  if (Array.isArray(value)) {
    if (value.every(isScalar)) return clip(textOf(value), GIST_LENGTH) || "None";
    return value.length === 1 ? gist(value[0] ?? null) : countOf(value.length, "item");
  }
  const fields = Object.entries(value).slice(0, GIST_ITEMS);
  return clip(fields.map(([key, field]) => `${key}: ${gist(field)}`).join(", "), GIST_LENGTH) || "None";
}
