import { admins, adminsWhoMayChange, anyone, type Operations } from "./rules";

export const operations: Operations = {
  "admin.retention": { allows: admins },
  "admin.setRetention": { allows: adminsWhoMayChange, input: () => ({ days: 30 }) },
  "admin.audit": { allows: admins },
  "system.health": { allows: anyone },
};
