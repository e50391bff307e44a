import { launchDebrief } from "./debrief";
import { fill } from "./fill";
import type { Options } from "./options";
import { nineRows, smallReport } from "./reports";
import { caughtUp, storeBytes } from "./store";
import { printTable } from "./table";

const REPORTS = 20_000;
const MOST_KB = 3.5;

/** What a report of about 1 KB adds to the store, with its search terms, numbers and row history. */
export async function benchDisk({ scale }: Options): Promise<void> {
  const rows = [];
  for (const [name, reportOf] of Object.entries({
    "A table of nine rows": nineRows,
    "Four shapes in turn": smallReport,
  })) {
    const server = await launchDebrief(32);
    try {
      const empty = await storeBytes(server.env);
      await fill(server, REPORTS * scale, reportOf);
      await caughtUp(server.env, "rows");
      const { reports, bytes } = await server.admin.api.admin.storage.query();
      await server.stop();
      const stored = ((await storeBytes(server.env)) - empty) / reports / 1000;
      const mark = stored > MOST_KB ? " **missed**" : "";
      rows.push([name, (bytes / reports / 1000).toFixed(2), `at most ${MOST_KB}`, stored.toFixed(2) + mark]);
    } finally {
      await server.discard();
    }
  }
  printTable("Disk for a report", ["Report", "Payload, KB", "Target", "On disk, KB"], rows);
}
