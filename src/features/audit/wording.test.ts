import { expect, test } from "vitest";
import { describeEntry } from "./wording";

test("an entry that is logged under an id is named by its details", () => {
  const detail = {
    agent_name: "scout",
    id: "ccdcd492f750585a2294",
    metric: "Latency",
    above: 300,
    below: null,
  };
  expect(describeEntry("6c8c863e719b274d32f466ab", detail)).toEqual({
    about: "scout",
    details: "Metric: Latency · Above: 300",
  });
  expect(describeEntry("scout", { read_fleet: false })).toEqual({
    about: "scout",
    details: "Reads other agents: no",
  });
});
