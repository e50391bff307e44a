import { itsReaders, type Operations } from "./rules";

export const operations: Operations = {
  "rows.history": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId, row: "Alder" }) },
  "rows.list": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId }) },
  "rows.export": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId, format: "csv" }) },
  "rows.mentions": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId, row: "Alder" }) },
  "rows.name": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId, index: 0 }) },
};
