import { anyPersonWhoMayChange, anySignedIn, type Operations } from "./rules";

export const operations: Operations = {
  "catchUp.get": {
    allows: anySignedIn,
    input: () => ({ hours: 24, limit: 200 }),
    lists: true,
    tool: ["catch_up", () => ({})],
  },
  "catchUp.markRead": { allows: anyPersonWhoMayChange, input: () => ({ as_of: "0.0" }) },
};
