import { AlarmClock, AlarmClockOff, Bot, Ellipsis, SlidersHorizontal } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { findingOf } from "@/core/attention/sentences";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { passFocusOn } from "@/ui/focus";
import { Menu, MenuItem, MenuSeparator } from "@/ui/menu";
import { toastFailure } from "@/ui/toast-failure";
import { ItemDetails, OtherReports } from "./item-details";
import type { Adjustment } from "./item-dialog";
import { type Item, itemHref, KindIcon } from "./kinds";

const SNOOZES = [
  { hours: 1, label: "an hour" },
  { hours: 24, label: "a day" },
  { hours: 168, label: "a week" },
];

interface ItemRowProps {
  item: Item;
  isSnoozed: boolean;
  /** The report whose page it is on. That page names the series already, and needs no link to itself. */
  onReport?: string;
  onAdjust: (adjustment: Adjustment) => void;
}

export function ItemRow({ item, isSnoozed, onReport, onAdjust }: ItemRowProps): ReactNode {
  const { id, closed_at } = item;
  const utils = trpc.useUtils();
  const afterwards = {
    onSuccess: () => utils.attention.list.invalidate(),
    onError: toastFailure,
  };
  const dismiss = trpc.attention.dismiss.useMutation(afterwards);
  const snooze = trpc.attention.snooze.useMutation(afterwards);
  const isQuestion = item.kind === "question";
  const canAct = item.can_manage && !closed_at;

  return (
    <li
      ref={passFocusOn}
      className="relative flex gap-3 p-3 first:rounded-t-lg last:rounded-b-lg hover:bg-canvas sm:px-4"
    >
      <KindIcon item={item} />
      <div className="min-w-0 flex-1">
        {item.report_id === onReport ? (
          <p className="wrap-anywhere">{findingOf(item)}</p>
        ) : (
          <Link
            href={itemHref(item)}
            prefetch={false}
            className="rounded-xs wrap-anywhere after:absolute after:inset-0"
          >
            {findingOf(item)}
          </Link>
        )}
        <ItemDetails item={item} isSnoozed={isSnoozed} namesSeries={onReport === undefined} />
        <OtherReports item={item} />
        {canAct && item.limit_state === "unchecked" && (
          <Button
            size="sm"
            className="relative mt-2 print:hidden"
            onClick={() => onAdjust({ item, what: "rule" })}
          >
            Fix the limit
          </Button>
        )}
      </div>
      <div className="relative flex items-center gap-1 self-start max-sm:flex-col-reverse max-sm:items-end print:hidden">
        {/* It is answered on its report's page, where the evidence is. */}
        {isQuestion && item.can_reply && !closed_at && (
          <Button size="sm" asChild>
            <Link href={itemHref(item)} prefetch={false}>
              Answer
            </Link>
          </Button>
        )}
        {canAct && !isQuestion && (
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
          {canAct && (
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
          <MenuItem onSelect={() => onAdjust({ item, what: "series" })}>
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
