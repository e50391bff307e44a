import { expect, test } from "vitest";
import { connect } from "./driver";

test("this version of Prisma's adapter still shows the connection that its queries use", async () => {
  const { adapter, driver } = await connect(":memory:", []);
  await adapter.executeScript("BEGIN; CREATE TABLE notes (text); INSERT INTO notes VALUES ('uncommitted')");

  expect(driver.inTransaction).toBe(true);
  expect(driver.prepare("SELECT text FROM notes").pluck().all()).toEqual(["uncommitted"]);
  await adapter.dispose();
});
