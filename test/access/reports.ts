import { aReport } from "#test/examples";
import { anyAgent, anySignedIn, itsManagers, itsReaders, theAgentItself, type Operations } from "./rules";

export const operations: Operations = {
  "reports.create": { allows: anyAgent, input: () => aReport(), tool: ["report", () => aReport()] },
  "reports.createAs": { allows: theAgentItself, input: ({ name }) => ({ ...aReport(), name }) },
  "reports.createMany": { allows: anyAgent, input: () => ({ reports: [aReport()] }) },
  "reports.list": { allows: anySignedIn, lists: true, tool: ["list_reports", () => ({})] },
  "reports.listOf": { allows: itsReaders, lists: true, input: ({ name }) => ({ name }) },
  // It depends on which series its person has muted, which an app may not read.
  "feed.list": { allows: { ...anySignedIn, adminsApp: 403 }, lists: true },
  "feed.run": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId, oldest_cursor: "1" }) },
  "reports.types": { allows: anySignedIn, lists: true },
  "reports.get": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId }) },
  "reports.page": {
    allows: itsReaders,
    input: ({ reportId }) => ({ id: reportId, bytes: 32_000 }),
    tool: ["get_report", ({ reportId }) => ({ report_id: reportId })],
  },
  "reports.summary": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId }) },
  "reports.pin": { allows: itsManagers, input: ({ reportId }) => ({ id: reportId, pinned: true }) },
  "reports.delete": { allows: itsManagers, input: ({ reportId }) => ({ id: reportId }) },
};
