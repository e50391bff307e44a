import { expect, test } from "vitest";
import { abbreviate } from "./abbreviate";

test.each([
  ["$740,740,734,074.04", "≈$740.7B"],
  ["$123,456,789,012,345,680", "≈$123,500T"],
  ["≈-€3,703,703,703.46", "≈-€3.704B"],
  ["16,200,000,000,000 bytes", "≈16.2T bytes"],
  ["$999,999,999.99", "$999,999,999.99"],
  ["1,204,500 requests a month", "1,204,500 requests a month"],
])("a tile shows %s as %s", (text, shown) => expect(abbreviate(text)).toBe(shown));
