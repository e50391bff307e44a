import { expect, test } from "vitest";
import { returnPath, signInPath } from "./paths";

test.each([
  "https://elsewhere.example/",
  "//elsewhere.example",
  "/\\elsewhere.example",
  "/\t/elsewhere.example",
  "/.//elsewhere.example",
  "javascript:void(0)",
  "http://[",
  undefined,
  ["/agents", "/reports"],
])("signing in never leads off the site: %j", (next) => {
  expect(returnPath(next)).toBe("/");
});

test("a page's address survives the trip through signing in", () => {
  const login = new URL(signInPath("/reports?search=a%26b&status=error&_rsc=1x"), "http://localhost");
  expect(returnPath(login.searchParams.get("next"))).toBe("/reports?search=a%26b&status=error");
});
