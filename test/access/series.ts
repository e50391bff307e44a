import { anyPerson, anySignedIn, CANNOT_SEE, itsManagers, itsReaders, type Operations, rule } from "./rules";

const peopleWhoReadIt = rule(
  403,
  ["ok", ["admin", "adminKey", "owner", "ownerKey", "colleague"]],
  [404, CANNOT_SEE],
);

export const operations: Operations = {
  "series.list": { allows: anySignedIn, lists: true, input: () => ({ limit: 200 }) },
  "series.overview": { allows: anySignedIn, lists: true, input: ({ name }) => ({ search: name }) },
  "series.types": { allows: anySignedIn, lists: true },
  "series.trend": {
    allows: itsReaders,
    input: ({ seriesId }) => ({ id: seriesId }),
    tool: ["get_trend", ({ name }) => ({ agent_name: name, report_type: `${name}.notes` })],
  },
  "series.totals": { allows: anySignedIn, lists: true, input: () => ({ metric: "Errors" }) },
  "series.reports": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId }) },
  "series.archive": { allows: itsManagers, input: ({ seriesId }) => ({ id: seriesId, archived: true }) },
  "series.mute": { allows: peopleWhoReadIt, input: ({ seriesId }) => ({ id: seriesId, muted: true }) },
  "series.muted": { allows: anyPerson },
  "seriesSettings.get": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId }) },
  "seriesSettings.update": { allows: itsManagers, input: ({ seriesId }) => ({ id: seriesId }) },
  "changes.get": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId }) },
  "changes.lines": { allows: anySignedIn, input: ({ reportId }) => ({ ids: [reportId] }) },
  "changes.place": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId }) },
  "changes.visit": { allows: peopleWhoReadIt, input: ({ reportId }) => ({ id: reportId }) },
};
