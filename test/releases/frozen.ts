import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A folder for each release, which freeze.ts writes. */
export const FROZEN = fileURLToPath(new URL("../fixtures/releases", import.meta.url));
export const releases = () => readdirSync(FROZEN);

export const isAtLeast = (version: string, least: string) =>
  version.localeCompare(least, "en", { numeric: true }) >= 0;

/** What the users of a frozen store know. Its credentials open nothing else. */
export interface Notes {
  /** The address that its server had. */
  url: string;
  /** The headers that each caller sends, by name. */
  callers: Record<string, Record<string, string>>;
  /** Reports as their agent sent them, each with the id on its receipt. */
  filed: { caller: string; body: string; report_id: string }[];
  /** What the release answered, just before it stopped. */
  answers: { caller: string; path: string; status: number; body: unknown }[];
  /** The token of an invitation that is still to be taken up. */
  invitation: string;
  oauth: { client_id: string; refresh_token: string };
  /** The webhook whose receiver was down at the end, and the delivery that it had refused. */
  webhook: { id: string; secret: string; refused: { id: string; body: string } };
  /** The data directory's secret. PostgreSQL keeps its own in the store. */
  secret?: string;
}
