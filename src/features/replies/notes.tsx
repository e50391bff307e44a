import { Trash2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { LIMITS } from "@/core/limits";
import type { Note } from "@/core/replies/schemas";
import { type Inputs, type Outputs, trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { IconButton } from "@/ui/icon-button";
import { Form } from "@/ui/form";
import { FailedState } from "@/ui/states";
import { TextArea } from "@/ui/text-area";
import { RelativeTime } from "@/ui/time/relative-time";
import { toastFailure } from "@/ui/toast-failure";
import { DeliveryStatus } from "./delivery-status";

type NotePage = Outputs["notes"]["list"];
type NoteTarget = Omit<Inputs["notes"]["create"], "text">;

const PAGED = { getNextPageParam: (page: NotePage) => page.next_cursor, staleTime: 0 };

/** The notes that were left on a report and on its rows. */
export function ReportNotes({ report }: { report: { id: string; agent_name: string } }): ReactNode {
  const query = trpc.notes.list.useInfiniteQuery({ id: report.id }, PAGED);
  useLiveRefresh(["replies_changed"], query.refetch, (notice) => notice.agent_name === report.agent_name);
  return <Notes query={query} target={{ id: report.id }} className="border-t pt-5" />;
}

interface RowNotesProps {
  seriesId: string;
  block: string;
  row: string;
  /** A report that has the row, on which a new note is left. */
  reportId: string | undefined;
}

/** A row's notes, from every report of its series. */
export function RowNotes({ seriesId, block, row, reportId }: RowNotesProps): ReactNode {
  const query = trpc.notes.ofRows.useInfiniteQuery({ id: seriesId, block, row }, PAGED);
  useLiveRefresh(["replies_changed"], query.refetch);
  return reportId && <Notes query={query} target={{ id: reportId, block, row }} />;
}

interface NotesProps {
  query: {
    data?: { pages: NotePage[] };
    error: { message: string } | null;
    hasNextPage: boolean;
    fetchNextPage: () => unknown;
    refetch: () => unknown;
  };
  target: NoteTarget;
  className?: string;
}

function Notes({ query, target, className }: NotesProps): ReactNode {
  const section = useRef<HTMLElement>(null);
  const notes = query.data?.pages.flatMap((page) => page.notes).toReversed() ?? [];
  const canReply = query.data?.pages[0]?.can_reply;
  if (query.error && !query.data) {
    return (
      <div className="print:hidden">
        <FailedState title="The notes did not load" error={query.error} onRetry={query.refetch} />
      </div>
    );
  }
  if (notes.length === 0 && !canReply) return null;

  return (
    <section
      ref={section}
      tabIndex={-1}
      aria-label="Notes"
      className={`space-y-3 outline-none print:hidden ${className ?? ""}`}
    >
      {query.hasNextPage && (
        <Button size="sm" onClick={() => query.fetchNextPage()}>
          Show earlier notes
        </Button>
      )}
      {notes.length > 0 && (
        <ul className="space-y-3">
          {notes.map((note) => (
            <NoteItem
              key={note.id}
              note={note}
              namesRow={!target.row}
              onDeleted={() => section.current?.focus()}
            />
          ))}
        </ul>
      )}
      {canReply && <NewNote target={target} />}
    </section>
  );
}

function NoteItem({
  note,
  namesRow,
  onDeleted,
}: {
  note: Note;
  namesRow: boolean;
  onDeleted: () => void;
}): ReactNode {
  const utils = trpc.useUtils();
  const remove = trpc.notes.delete.useMutation({
    onSuccess: () => utils.notes.invalidate().then(onDeleted),
    onError: toastFailure,
  });
  return (
    <li className="flex gap-2 rounded-lg bg-subtle py-2 pr-1.5 pl-3">
      <div className="min-w-0 flex-1">
        <p dir="auto" className="wrap-anywhere whitespace-pre-line">
          {note.text}
        </p>
        <p className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-0.5 text-xs text-faint">
          {namesRow && note.row && (
            <Badge tone="accent">
              <span className="truncate">On {note.row}</span>
            </Badge>
          )}
          <span>
            <span className="font-medium text-muted">{note.by_name || note.by}</span>{" "}
            <RelativeTime at={note.at} />
          </span>
          <DeliveryStatus at={note.first_given_at} />
        </p>
      </div>
      {note.can_delete && (
        <IconButton
          label="Delete this note"
          size="icon-sm"
          disabled={remove.isPending}
          onClick={() => remove.mutate({ id: note.id })}
        >
          <Trash2 className="size-3.5!" />
        </IconButton>
      )}
    </li>
  );
}

function NewNote({ target }: { target: NoteTarget }): ReactNode {
  const [text, setText] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const utils = trpc.useUtils();
  const create = trpc.notes.create.useMutation({
    async onSuccess() {
      await utils.notes.invalidate();
      setText("");
      field.current?.focus();
    },
  });
  const label = target.row ? "Leave the agent a note on this row" : "Leave the agent a note";
  return (
    <Form onSubmit={() => create.mutate({ ...target, text })} className="flex items-start gap-2">
      <TextArea
        ref={field}
        label={label}
        hideLabel
        placeholder={label}
        maxLength={LIMITS.replyLength}
        error={create.error?.message}
        className="flex-1"
        readOnly={create.isPending}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Button type="submit" disabled={text.trim() === ""} busy={create.isPending}>
        Send
      </Button>
    </Form>
  );
}
