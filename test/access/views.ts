import { itsReaders, type Operations } from "./rules";

export const operations: Operations = {
  "views.get": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId }) },
  "views.raw": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId }) },
  "views.rows": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId, block: "leads" }) },
  "views.find": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId, search: "lead" }) },
  "views.export": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId, format: "csv" }) },
};
