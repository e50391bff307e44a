import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The settings of an empty store that belongs to one test, and the way to remove it. */
export async function freshStore() {
  const dataDir = mkdtempSync(join(tmpdir(), "debrief-test-"));
  const env: Record<string, string> = { DEBRIEF_DATA_DIR: dataDir, PORT: "0", DEBRIEF_LOG_LEVEL: "error" };
  return { dataDir, env, remove: async () => rmSync(dataDir, { recursive: true, force: true }) };
}
