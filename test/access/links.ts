import {
  adminsWhoMayChange,
  anyPerson,
  anyPersonWhoMayChange,
  itsManagers,
  itsReadersAndVisitor,
  type Operations,
} from "./rules";

export const operations: Operations = {
  "links.create": { allows: itsManagers, input: ({ reportId }) => ({ id: reportId }) },
  "links.createWall": { allows: anyPersonWhoMayChange },
  "links.list": { allows: anyPerson },
  "links.revoke": {
    allows: { ...anyPersonWhoMayChange, colleague: 404, stranger: 404 },
    input: ({ linkId }) => ({ id: linkId }),
  },
  "links.allow": { allows: adminsWhoMayChange, input: () => ({ allowed: true }) },
  "links.report": { allows: itsReadersAndVisitor, input: ({ reportId }) => ({ id: reportId }) },
};
