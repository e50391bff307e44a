const WORDS = {
  danger:
    /^(?:fail(?:ed|ing|ure|s)?|error(?:ed)?|down|critical|fatal|unhealthy|offline|broken|crash(?:ed|ing)|time(?:d )?out|aborted|unreachable|unavailable|outage|firing|alarm|breached|not ok)$/,
  warning: /^(?:warn(?:ing)?|degraded|blocked|overdue|past due|at risk|flaky|unstable|stalled)$/,
  ok: /^(?:ok|pass(?:ed|ing)?|up|healthy|success(?:ful)?|succeeded|online|operational|resolved|done|completed?|on track)$/,
};
type StateTone = keyof typeof WORDS;
const TONES = Object.keys(WORDS) as StateTone[];
const LONGEST = 20;

/** Whether a word says that something is well or in trouble. "High" says neither: it may be a risk or a score. */
export function toneOfState(word: string): StateTone | null {
  if (word.length > LONGEST) return null;
  const plain = word
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
  return TONES.find((tone) => WORDS[tone].test(plain)) ?? null;
}
