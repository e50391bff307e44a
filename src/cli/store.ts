import { operator } from "@/server/access/actor";
import { assertStoreExists } from "@/server/platform/data-dir";
import { assertNoOlderServer } from "@/server/platform/db/sqlite/migrate";
import { readSettings } from "@/server/platform/settings";
import type { Context } from "@/server/services/context";
import { closeRuntime, openRuntime } from "@/server/services/runtime";

/** Opens the store for one command, whether or not a server is using it. */
export async function withStore<Result>(
  work: (ctx: Context) => Promise<Result>,
  { mayCreate = false } = {},
): Promise<Result> {
  const settings = readSettings(process.env);
  if (!settings.databaseUrl) {
    if (!mayCreate) assertStoreExists(settings.dataDir);
    assertNoOlderServer(settings.dataDir);
  }
  const runtime = await openRuntime(settings);
  try {
    return await work({ ...runtime, actor: operator("command line") });
  } finally {
    await closeRuntime(runtime);
  }
}
