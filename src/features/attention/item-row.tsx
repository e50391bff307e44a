import { AlarmClock, AlarmClockOff, Bot, Ellipsis, SlidersHorizontal } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/ui/menu";
import { DateTime } from "@/ui/time/date-time";
import { RelativeTime } from "@/ui/time/relative-time";
import { toastFailure } from "@/ui/toast-failure";
import { type Item, itemHref, KindIcon, KINDS } from "./kinds";

const SNOOZES = [
  { hours: 1, label: "an hour" },
  { hours: 24, label: "a day" },
  { hours: 168, label: "a week" },
];

const ENDINGS = { recovered: "Resolved", replaced: "Replaced by a newer item", dismissed: "Dismissed" };

interface ItemRowProps {
  item: Item;
  isSnoozed: boolean;
  /** Opens its series' schedule and thresholds. */
  onAdjust: () => void;
}

export function ItemRow({ item, isSnoozed, onAdjust }: ItemRowProps): ReactNode {
  const { id, closed_at, resolution, snoozed_until } = item;
  const utils = trpc.useUtils();
  const afterwards = {
    onSuccess: () => utils.attention.list.invalidate(),
    onError: toastFailure,
  };
  const dismiss = trpc.attention.dismiss.useMutation(afterwards);
  const snooze = trpc.attention.snooze.useMutation(afterwards);
  const canSetAside = item.can_manage && !closed_at;

  return (
    <li className="relative flex gap-3 p-3 first:rounded-t-lg last:rounded-b-lg hover:bg-canvas sm:px-4">
      <KindIcon item={item} />
      <div className="min-w-0 flex-1">
        <Link
          href={itemHref(item)}
          prefetch={false}
          className="rounded-xs wrap-anywhere after:absolute after:inset-0"
        >
          {item.message}
        </Link>
        <p className="mt-0.5 text-sm text-faint [&_time]:relative">
          {KINDS[item.kind].label} · <RelativeTime at={item.opened_at} />
          {closed_at && resolution && (
            <>
              {" "}
              · {ENDINGS[resolution]} <RelativeTime at={closed_at} />
            </>
          )}
          {isSnoozed && snoozed_until && (
            <>
              {" "}
              · Snoozed until <DateTime at={snoozed_until} />
            </>
          )}
        </p>
      </div>
      <div className="relative flex items-center gap-1 self-start max-sm:flex-col-reverse max-sm:items-end print:hidden">
        {canSetAside && (
          <Button size="sm" variant="ghost" busy={dismiss.isPending} onClick={() => dismiss.mutate({ id })}>
            Dismiss
          </Button>
        )}
        <Menu
          trigger={
            <Button size="sm" variant="ghost" aria-label="More actions">
              <Ellipsis />
            </Button>
          }
        >
          {canSetAside && (
            <>
              {SNOOZES.map(({ hours, label }) => (
                <MenuItem key={hours} onSelect={() => snooze.mutate({ id, hours })}>
                  <AlarmClock /> Snooze for {label}
                </MenuItem>
              ))}
              {isSnoozed && (
                <MenuItem onSelect={() => snooze.mutate({ id, hours: 0 })}>
                  <AlarmClockOff /> End the snooze
                </MenuItem>
              )}
              <MenuSeparator />
            </>
          )}
          <MenuItem onSelect={onAdjust}>
            <SlidersHorizontal /> Schedule and thresholds
          </MenuItem>
          <MenuItem asChild>
            <Link href={`/agents/${item.agent_name}`} prefetch={false}>
              <Bot /> <span className="truncate">Open {item.agent_name}</span>
            </Link>
          </MenuItem>
        </Menu>
      </div>
    </li>
  );
}
