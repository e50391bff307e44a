import { withoutTerminalCodes } from "@/core/text/terminal";

const LAST_CHARACTERS = 2000;
const LAST_LINES = 12;
/** All the words that a line of counts may have. With any other, it is a sentence about something else. */
const TALLY_WORD =
  /^(?:tests?|suites?|specs?|files?|examples?|assertions?|runs?|ran|result|total|pass(?:ed|ing)?|x?fail(?:ed|ing|ures?)?|errors?|warnings?|skip(?:ped|s)?|pending|todo|flaky|ignored|deselected|measured|filtered|out|of|finished|in|ok|m?s|m)$/;
const ABOUT_TESTS = /\b(?:tests?|specs?|examples?|assertions?|pass(?:ed|ing)?)\b|\bin [\d.]+s\b/;
/** "failures: 2", "fail 2" at the end of its line, or "2 failed". */
const FAILURES =
  /\bfail(?:ed|ures?)?(?:[:=] *| +(?=\d+$))(\d+)|(?<![\d.])(\d+) (?:tests? )?fail(?:ed|ing|ures?)\b/;

/** Whether a program's output closes with a count of its tests in which some failed, such as "1 failed, 8 passed". */
export function closesWithFailures(output: string): boolean {
  const tallies = withoutTerminalCodes(output.slice(-LAST_CHARACTERS))
    .toLowerCase()
    .trimEnd()
    .split(/\r?\n/)
    .slice(-LAST_LINES)
    .filter((line) => line.match(/\p{L}+/gu)?.every((word) => TALLY_WORD.test(word)));
  const countsFailures = (line: string): boolean => Number(FAILURES.exec(line)?.slice(1).find(Boolean)) > 0;
  return tallies.some((line) => ABOUT_TESTS.test(line)) && tallies.some(countsFailures);
}
