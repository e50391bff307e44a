import type { ReactNode } from "react";
import type { Moment } from "@/core/values/date";
import { DateTime } from "@/ui/time/date-time";
import { formatToSecond } from "@/ui/time/format";

/** ISO 8601 and epochs, which programs write for each other. */
const MACHINE_FORM = /^\s*(?:\d{4}-\d\d-\d\d|\d{9})/;

/** Only a machine's form is worded for people, in the reader's zone, and only if it names a zone or needs none. */
export function isShownAsWritten(sent: string, moment: Moment): boolean {
  return moment.zoneless === true || !MACHINE_FORM.test(sent);
}

/** A date or time from a payload. */
export function SentTime({ sent, moment }: { sent: string; moment: Moment }): ReactNode {
  return isShownAsWritten(sent, moment) ? sent : <DateTime at={moment.iso} format={formatToSecond} />;
}
