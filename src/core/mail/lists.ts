/** The kinds of mail that a person can stop, each on its own, and what each is in their words. */
export const MAIL_LISTS = {
  digest: "your digest",
  alerts: "attention alerts",
  reports: "new reports",
} as const;
export type MailList = keyof typeof MAIL_LISTS;

export const isMailList = (name: unknown): name is MailList =>
  typeof name === "string" && Object.hasOwn(MAIL_LISTS, name);

/** Undefined for mail that is about the account itself. */
export function listOf(event: string): MailList | undefined {
  if (event === "digest") return "digest";
  if (event === "report.filed") return "reports";
  return event.startsWith("attention.") ? "alerts" : undefined;
}
