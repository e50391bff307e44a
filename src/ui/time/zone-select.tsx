import type { ReactNode } from "react";
import { Select } from "@/ui/select";
import { readerZone } from "./reader-zone";

/** The form field `timezone`, on the browser's own zone by default. For dialogs: the server cannot render it. */
export function ZoneSelect({ timezone }: { timezone?: string }): ReactNode {
  const own = timezone ?? readerZone();
  return (
    <Select label="Time zone" name="timezone" defaultValue={own}>
      {[...new Set([own, "UTC", ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
        <option key={zone}>{zone}</option>
      ))}
    </Select>
  );
}
