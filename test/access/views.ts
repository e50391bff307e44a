import { itsReadersAndVisitor, type Operations } from "./rules";

export const operations: Operations = {
  "views.get": { allows: itsReadersAndVisitor, input: ({ reportId }) => ({ id: reportId }) },
  "views.raw": { allows: itsReadersAndVisitor, input: ({ reportId }) => ({ id: reportId }) },
  "views.rows": { allows: itsReadersAndVisitor, input: ({ reportId }) => ({ id: reportId, block: "leads" }) },
  "views.find": { allows: itsReadersAndVisitor, input: ({ reportId }) => ({ id: reportId, search: "lead" }) },
  "views.export": {
    allows: itsReadersAndVisitor,
    input: ({ reportId }) => ({ id: reportId, format: "csv" }),
  },
};
