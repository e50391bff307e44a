import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Sparkline } from "./sparkline";

test("a number that never changes has no line", () => {
  expect(renderToStaticMarkup(<Sparkline values={[4, null, 4]} className="" />)).not.toContain("<svg");
  expect(renderToStaticMarkup(<Sparkline values={[4, null, 5]} className="" />)).toContain("<svg");
});
