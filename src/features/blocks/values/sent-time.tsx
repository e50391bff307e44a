import type { ReactNode } from "react";
import type { Moment } from "@/core/values/date";
import { DateTime } from "@/ui/time/date-time";
import { formatToSecond } from "@/ui/time/format";

/** ISO 8601 and epochs, which programs write for each other. */
const MACHINE_FORM = /^\s*(?:\d{4}-\d\d-\d\d|\d{9})/;

/**
 * A date or time from a payload. A machine's form is worded for people, in the reader's zone. Any other form, and
 * any time that names no zone, is shown as it was written.
 */
export function SentTime({ sent, moment }: { sent: string; moment: Moment }): ReactNode {
  if (moment.zoneless || !MACHINE_FORM.test(sent)) return sent;
  return <DateTime at={moment.iso} format={formatToSecond} />;
}
