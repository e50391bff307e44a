import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { readMoment } from "@/core/values/date";
import { isLink } from "@/core/values/text";
import { ExternalLink } from "./external-link";
import { InlineText, type TextOptions } from "./inline-text";
import { SentTime } from "./sent-time";
import { Shortened } from "./shortened";
import { NO_VALUE } from "./wording";

const ISO_DATE = /^\d{4}-\d\d-\d\d/;

/** A plain value of no stated type. Numbers stay as written, since they may be identifiers. */
export function Scalar({
  value,
  ...options
}: { value: string | number | boolean | null } & TextOptions): ReactNode {
  if (value === null || value === "") return <span className="text-faint">{NO_VALUE}</span>;
  if (typeof value === "number") return String(value);
  if (typeof value === "boolean") {
    const Icon = value ? Check : X;
    return (
      <span className="whitespace-nowrap">
        <Icon className="mr-1 inline size-3.5 align-[-2px] text-faint" />
        {value ? "Yes" : "No"}
      </span>
    );
  }
  if (isLink(value)) return <ExternalLink href={value} />;
  const moment = ISO_DATE.test(value) ? readMoment(value) : null;
  if (!moment) return <InlineText text={value} {...options} />;
  const time = <SentTime sent={value} moment={moment} />;
  const hidesFraction = !moment.zoneless && /:\d\d[.,]0*[1-9]/.test(value);
  return hidesFraction && options.linked !== false ? <Shortened whole={value}>{time}</Shortened> : time;
}
