import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshStore } from "#test/store";

test("an install that fails names the build tools that the machine lacks", async () => {
  const { dataDir: clone, remove } = await freshStore();
  onTestFinished(remove);
  cpSync("scripts", join(clone, "scripts"), { recursive: true });
  writeFileSync(join(clone, "package.json"), '{"type": "module"}');
  // A machine whose npm fails, and whose only build tool is make.
  const PATH = join(clone, "bin");
  mkdirSync(PATH);
  symlinkSync("/usr/bin/false", join(PATH, "npm"));
  symlinkSync("/usr/bin/true", join(PATH, "make"));

  const { status, stderr } = spawnSync(process.execPath, ["scripts/install.js"], {
    cwd: clone,
    env: { PATH },
  });
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining("lacks Python and a C++ compiler")]);
});
