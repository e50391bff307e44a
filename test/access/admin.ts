import { admins, adminsWhoMayChange, anyone, type Operations } from "./rules";

export const operations: Operations = {
  "admin.retention": { allows: admins },
  "admin.setRetention": { allows: adminsWhoMayChange, input: () => ({ days: 30 }) },
  "admin.previewRetention": { allows: admins, input: () => ({ days: 30 }) },
  "admin.storage": { allows: admins, lists: true },
  "system.metrics": { allows: admins },
  "admin.audit": { allows: admins },
  "system.health": { allows: anyone },
};
