import { Check, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { RelativeTime } from "@/ui/time/relative-time";

/** Whether the agent has had a reply yet. */
export function DeliveryStatus({ at }: { at: string | null }): ReactNode {
  return (
    <span className="inline-flex items-center gap-1 whitespace-nowrap">
      {at ? <Check className="size-3.5! text-accent" /> : <Clock className="size-3.5!" />}
      {at ? (
        <span>
          Given to the agent <RelativeTime at={at} />
        </span>
      ) : (
        "The agent has not had it yet"
      )}
    </span>
  );
}
