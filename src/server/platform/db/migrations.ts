import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@/core/refusal";
import { packageRoot } from "@/server/platform/package";
import { sha256 } from "@/server/platform/random";

export interface Migration {
  name: string;
  script: string;
  checksum: string;
}

/** The migrations in a folder of the package that a store has yet to get, in order. */
export function pendingMigrations(folder: string, applied: string[]): Migration[] {
  const root = join(packageRoot, folder);
  const names = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();

  const unknown = applied.find((name) => !names.includes(name));
  if (unknown) {
    throw new Refusal(
      "CONFLICT",
      `This store was written by a newer Debrief (migration ${unknown}). Upgrade to open it.`,
    );
  }
  return names
    .filter((name) => !applied.includes(name))
    .map((name) => {
      const script = readFileSync(join(root, name, "migration.sql"), "utf8");
      return { name, script, checksum: sha256(script) };
    });
}
