import { expect, test } from "vitest";
import { z } from "zod";
import { defineTool } from "./tool";

const tool = defineTool({
  name: "tag",
  title: "Tag",
  description: "Sets tags.",
  effect: "changes",
  input: z.object({
    tags: z.array(z.string()).nullish().describe("Names."),
    ranks: z.array(z.int()).optional(),
  }),
  call: async (_api, input) => input,
});

test("a tool that writes says so, and publishes each list with the type of its items", () => {
  expect(tool.published.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  expect(tool.published.inputSchema.properties).toEqual({
    tags: { type: "array", items: { type: "string" }, description: "Names." },
    ranks: { type: "array", items: { type: "integer" } },
  });
});

test.for([
  [{ tags: ["a", 2] }, { tags: ["a", "2"] }],
  [{ tags: ' ["a", "b"]' }, { tags: ["a", "b"] }],
  [{ tags: "[draft] one, two" }, { tags: ["[draft] one, two"] }],
  [{ tags: "", ranks: '["1", 2]' }, { ranks: [1, 2] }],
  [{ ranks: 3 }, { ranks: [3] }],
])("a list sent as %j is read as %j", async ([sent, read]) => {
  expect(await tool.call(undefined, sent, undefined)).toEqual(read);
});

test("a list with an item of the wrong type is refused by name", () => {
  expect(() => tool.call(undefined, { ranks: ["first"] }, undefined)).toThrow("ranks.0 must be a number");
});
