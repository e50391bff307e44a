import { z } from "zod";
import { LIMITS } from "@/core/limits";
import { noteSchema } from "@/core/replies/schemas";
import { createNote } from "@/server/services/notes/create";
import { deleteNote } from "@/server/services/notes/delete";
import { listNotes, listRowNotes, notePageSchema } from "@/server/services/notes/list";
import { findNotedRows } from "@/server/services/notes/noted-rows";
import { rest } from "./meta";
import { byId, done, paging, rowName, tableId, text } from "./schemas";
import { router, signedIn } from "./trpc";

const onRow = { block: tableId, row: rowName.optional() };

export const notesRouter = router({
  create: signedIn
    .meta(
      rest("POST", "/reports/{id}/notes", "Leave a note on a report, or on one of its rows", { status: 201 }),
    )
    .input(byId.extend({ text: text(LIMITS.replyLength), ...onRow }).strict())
    .output(noteSchema)
    .mutation(({ ctx, input }) => createNote(ctx, input)),

  list: signedIn
    .meta(rest("GET", "/reports/{id}/notes", "List the notes that were left on a report"))
    .input(byId.extend(paging))
    .output(notePageSchema)
    .query(({ ctx, input }) => listNotes(ctx, input)),

  ofRows: signedIn
    .meta(
      rest(
        "GET",
        "/series/{id}/notes",
        "List the notes on a row, or on all of a table's, through its series",
      ),
    )
    .input(byId.extend({ ...onRow, ...paging }))
    .output(notePageSchema)
    .query(({ ctx, input }) => listRowNotes(ctx, input)),

  notedRows: signedIn
    .input(byId)
    .output(z.object({ rows: z.array(z.object({ block: z.string(), index: z.number() })) }))
    .query(({ ctx, input }) => findNotedRows(ctx, input.id)),

  delete: signedIn
    .meta(rest("DELETE", "/notes/{id}", "Delete a note of your own"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => deleteNote(ctx, input.id)),
});
