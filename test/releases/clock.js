// Loaded into a release's server by freeze.ts, which sets its clock. Weeks of use then take seconds.
import { mock } from "node:test";

mock.timers.enable({ apis: ["Date"], now: Number(process.env.NOW) });
process.on("message", (now) => {
  mock.timers.setTime(now);
  process.send(now);
});
process.channel?.unref();
