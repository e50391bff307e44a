// A service that records each report with its cursor in one write, and resumes from the last that it recorded.
import { appendFileSync, readFileSync } from "node:fs";
import { createDebriefClient } from "debrief-client";

const [url, key, ledger] = process.argv.slice(2);
const cursor = readFileSync(ledger, "utf8").trim().split(" ").at(-1);

for await (const report of createDebriefClient({ url, key }).follow(cursor)) {
  appendFileSync(ledger, `${report.id} ${report.cursor}\n`);
}
