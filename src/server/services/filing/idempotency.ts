import { quote, Refusal } from "@/core/refusal";
import type { Receipt } from "@/core/report/schemas";
import type { Transaction } from "@/server/platform/db/database";
import type { PreparedReport } from "./prepare";
import { selectIdempotencyKeys } from "./sql";
import type { Filing } from "./types";

/** The first use of an idempotency key. */
export interface FirstUse {
  content_hash: string | null;
  receipt: Receipt;
}

/** An agent's name has no space, so no two pairs give the same text. */
export const scopedKey = (agentName: string, key: string): string => `${agentName} ${key}`;

export async function loadFirstUses(tx: Transaction, filings: Filing[]): Promise<Map<string, FirstUse>> {
  const keys = filings.flatMap(({ reports }) => reports.flatMap((report) => report.idempotency_key ?? []));
  const rows = await selectIdempotencyKeys(
    tx.sql,
    filings.map(({ agent }) => agent.name),
    keys,
  );
  return new Map(
    rows.map(({ agent_name, key, content_hash, receipt }) => [
      scopedKey(agent_name, key),
      { content_hash, receipt: JSON.parse(receipt) as Receipt },
    ]),
  );
}

export function conflictWith(first: FirstUse, report: PreparedReport): Refusal | undefined {
  if ([report.content_hash, report.first_release_hash].includes(first.content_hash)) return undefined;
  return new Refusal(
    "CONFLICT",
    `idempotency_key ${quote(report.idempotency_key)} was already used for other content. Give a new report a new key.`,
  );
}
