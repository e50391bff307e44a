import type { ReactNode } from "react";
import type { Json } from "@/core/json/value";
import { textOf } from "@/core/values/text";
import { DateTime } from "@/ui/time/date-time";
import { formatToSecond } from "@/ui/time/format";
import { Shortened } from "./shortened";
import { Value } from "./value";

/** The value of a fact or of an event's field. `time` is what it stands for, if it is an epoch. */
export function FieldValue({ value, time }: { value: Json; time?: string }): ReactNode {
  if (time === undefined) return <Value value={value} />;
  return (
    <Shortened whole={textOf(value)}>
      <DateTime at={time} format={formatToSecond} />
    </Shortened>
  );
}
