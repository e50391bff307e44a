import { STATUSES, type Status } from "./vocabulary";

const SYNONYMS: Record<Status, string> = {
  ok: "okay success successful succeeded healthy good green up pass passed passing done complete completed normal nominal operational fine info",
  warning:
    "warn warnings degraded partial partial_success partial_failure partial_outage yellow amber orange caution attention needs_attention at_risk unstable",
  error:
    "err errors errored fail failed failing failure critical crit fatal down red unhealthy outage major_outage crashed broken emergency",
};

const STATUS_BY_WORD = new Map(
  STATUSES.flatMap((status) =>
    [status, ...SYNONYMS[status].split(" ")].map((word) => [word, status] as const),
  ),
);

/** The status that a word such as "Degraded" or "❌ failed" means. */
export function statusOf(word: unknown): Status | undefined {
  if (typeof word !== "string" || word.length > 40) return undefined;
  return STATUS_BY_WORD.get(
    word
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("_") ?? "",
  );
}
