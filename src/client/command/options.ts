import { CommandError } from "./errors";
import type { Heading } from "./server";

const text = { type: "string" } as const;

export const FILING_OPTIONS = {
  type: text,
  title: text,
  subject: text,
  status: text,
  "period-start": text,
  "period-end": text,
  "idempotency-key": text,
  "retry-for": { ...text, default: "30s" },
} as const;

export function headingOf(values: Partial<Record<keyof typeof FILING_OPTIONS, string>>): Heading {
  const { type, title, subject, status } = values;
  if (!type) throw new CommandError("Add --type, such as --type ops.nightly_backup.");
  return {
    report_type: type,
    title: title || titleOf(type),
    subject,
    status,
    period_start: values["period-start"],
    period_end: values["period-end"],
    idempotency_key: values["idempotency-key"],
  };
}

/** "ops.nightly_backup" as "Nightly backup". A command's arguments would say more, but may hold a password. */
function titleOf(type: string): string {
  const words = type.slice(type.indexOf(".") + 1).replace(/[._-]+/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
/** A timer set for longer than about 25 days fires at once. */
const LONGEST_MS = 24 * UNIT_MS.d;

export function durationMs(option: string, written: string): number {
  const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?) ?([smhd])?$/.exec(written.trim().toLowerCase()) ?? [];
  const ms = Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  if (ms <= LONGEST_MS) return ms;
  throw new CommandError(`${option} must be a time of up to 24 days, such as 90s, 15m or 2h.`);
}
