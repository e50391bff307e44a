import { sha256 } from "@/server/platform/random";

/** Made from its name, so that finding a report's series is one look-up by key. */
export function seriesIdOf(
  agent: { uid: string },
  report: { report_type: string; subject: string | null },
): string {
  return sha256(`${agent.uid} ${report.report_type} ${report.subject ?? ""}`).slice(0, 24);
}
