import { expect, test } from "vitest";
import { shorten } from "./shorten";

test.each([
  ["$740,740,734,074.04", "≈$740.7B"],
  ["≈-€3,703,703.46", "≈-€3.704M"],
  ["16,200,000,000,000 bytes", "≈16.2T bytes"],
  ["$12,345,678", "$12,345,678"],
  ["1,204.50 USD a month", "1,204.50 USD a month"],
])("a wall shows %s as %s", (text, shown) => expect(shorten(text)).toBe(shown));
