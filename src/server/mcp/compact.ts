import type { Question } from "@/core/replies/schemas";
import type { ReportHead, Summary } from "@/core/report/schemas";
import type { Preview } from "@/core/view/preview-schema";
import { withoutNulls } from "./fit";

// A model pays for every character, so what only a page needs, and what is at its default, is left out.

export function compactHead<Head extends ReportHead>(head: Head): object {
  const { user_id, schema_version, pinned, ...rest } = head;
  return {
    ...withoutNulls(rest),
    ...(schema_version !== 1 && { schema_version }),
    ...(pinned && { pinned }),
  };
}

export function compactQuestion({ report_id, first_given_at, by_name, options, ...rest }: Question): object {
  return { ...withoutNulls(rest), ...(options.length > 0 && { options }) };
}

export function compactSummary({ cursor, preview, passage, ...head }: Summary): object {
  return {
    ...compactHead(head),
    preview: compactPreview(preview),
    ...(passage && { passage: { text: passage.text } }),
  };
}

function compactPreview({ tiles, table, ...rest }: Preview): object {
  return {
    tiles: tiles?.map(({ label, value, unit, text }) => ({
      label,
      value,
      ...(unit && { unit }),
      ...(text !== undefined && text !== value && { text }),
    })),
    table: table && { ...table, columns: table.columns.map(({ key, unit }) => withoutNulls({ key, unit })) },
    ...rest,
  };
}
