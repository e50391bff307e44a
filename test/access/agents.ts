import { randomUUID } from "node:crypto";
import { anyPersonWhoMayChange, anySignedIn, itsManagers, itsReaders, type Operations } from "./rules";

export const operations: Operations = {
  "agents.list": { allows: anySignedIn, lists: true },
  "agents.get": { allows: itsReaders, input: ({ name }) => ({ name }) },
  "agents.create": { allows: anyPersonWhoMayChange, input: () => ({ name: randomUUID() }) },
  "agents.delete": { allows: itsManagers, input: ({ name }) => ({ name }) },
  "agents.changeOwner": {
    allows: itsManagers,
    input: ({ name, colleague }) => ({ name, email: colleague.email }),
  },
  "agents.setReadFleet": { allows: itsManagers, input: ({ name }) => ({ name, read_fleet: true }) },
  "agents.share": { allows: itsManagers, input: ({ name, admin }) => ({ name, email: admin.email }) },
  "agents.unshare": {
    allows: itsManagers,
    input: ({ name, colleague }) => ({ name, email: colleague.email }),
  },
  "agents.keys": { allows: itsManagers, input: ({ name }) => ({ name }) },
  "agents.createKey": { allows: itsManagers, input: ({ name }) => ({ name }) },
  "agents.revokeKey": {
    allows: itsManagers,
    input: async ({ name, owner }) => ({ name, id: (await owner.api.agents.createKey.mutate({ name })).id }),
  },
};
