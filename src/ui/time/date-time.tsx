"use client";

import type { ReactNode } from "react";
import { useZone } from "./clock";
import { formatDateTime, formatExact } from "./format";

interface DateTimeProps {
  at: string;
  format?: typeof formatDateTime;
  className?: string;
}

/** A date or a local time written out, with the exact time on hover. */
export function DateTime({ at, format = formatDateTime, className }: DateTimeProps): ReactNode {
  const zone = useZone();
  return (
    <time dateTime={at} title={zone === "local" ? formatExact(at) : undefined} className={className}>
      {format(at, zone)}
    </time>
  );
}
