import { expect, test } from "vitest";
import { withoutRepeatedHeading } from "./repeated-heading";

test.each(["# Weekly brief\n\n", "\n## **Weekly Brief:** ##\r\n\r\n"])("%j is not said twice", (heading) => {
  expect(withoutRepeatedHeading(`${heading}All is well.`, "Weekly brief")).toBe("All is well.");
});

test.each([
  "# Weekly brief 2\n\nText",
  "Weekly brief\n\nText",
  "Text\n\n# Weekly brief\n\nMore",
  "# Weekly brief\n",
])("%j is left whole", (text) => expect(withoutRepeatedHeading(text, "Weekly brief")).toBe(text));
