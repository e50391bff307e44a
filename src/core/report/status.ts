import { isJsonObject, type Json, type JsonObject } from "@/core/json/value";
import { isBlank } from "@/core/values/text";
import { parseEmbeddedJson } from "@/core/view/shapes/embedded";
import { meaningOf } from "@/core/view/shapes/keys";
import { closesWithFailures } from "./closing-tally";
import { STATUSES, type Status } from "./vocabulary";

const SYNONYMS: Record<Status, string> = {
  ok: "okay success successful succeeded healthy good green up pass passed passing done complete completed normal nominal operational fine info",
  warning:
    "warn warnings degraded partial partial_success partial_failure partial_outage yellow amber orange caution attention needs_attention at_risk unstable " +
    "cancelled canceled interrupted incomplete",
  error:
    "err errors errored fail failed failing failure critical crit fatal down red unhealthy outage major_outage crashed broken emergency " +
    "timeout timed_out timedout deadline_exceeded abort aborted killed exception unsuccessful not_ok nok ko unreachable " +
    "fehler fehlgeschlagen erreur échec échoué fallido fallo erro falha falhou errore fallito mislukt ошибка 失败 失敗 错误 エラー 실패",
};

const STATUS_BY_WORD = new Map(
  STATUSES.flatMap((status) =>
    [status, ...SYNONYMS[status].split(" ")].map((word) => [word, status] as const),
  ),
);

/** Words that mean failure wherever they stand in a phrase, unlike "down" or "red". */
const FAILURE =
  /(?<!(?:^|_)(?:no|0|zero|not|never|without|none|nothing)_(?:[a-z]+_)?)(?<![^_])(?:fail(?:ed|ures?)?|error(?:s|ed)?|timeout|timed_out|aborted|crashed|fatal|unsuccessful|not_(?:ok|successful|healthy))(?![^_])(?!_(?:0|free|none|rate|over)(?![^_]))/;
const PARTLY = /(?:^|_)(?:partial(?:ly)?|(?:completed?|done|finished|succeeded|success|passed|ok)_with)_/;

const OUTCOME_KEY =
  /^(?:(?:run|job|task|build|overall|final)_(?:status|state|result)|state|result|outcome|conclusion)$/;
const SUCCESS_KEY = /^(?:is_|was_|all_)?(?:ok|success|successful|succeeded|passed|healthy)$/;
const FAILURE_KEY = /^(?:is_|has_)?(?:error|failed|failure|timed_out|aborted|crashed)$/;
const HTTP_KEY = /^(?:http_status(?:_code)?|status_code)$/;
const EXIT_KEY = /^(?:exit_?code|exit_status|return_?code)$/;
/** Under one of these, fields still speak of the run itself, and not of something that it looked at. */
const ENVELOPE_KEY = /^(?:result|run|output|response|report|summary|status)$/;
const OUTPUT_KEY = /^(?:stdout|stderr|output|log)$/;
const DEEPEST = 3;
const MOST_KEYS = 200;

function snakeOf(text: string): string {
  return (
    text
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("_") ?? ""
  );
}

/** The status that a word such as "Degraded" or "❌ failed" means. */
export function statusOf(word: unknown): Status | undefined {
  return typeof word === "string" && word.length <= 40 ? STATUS_BY_WORD.get(snakeOf(word)) : undefined;
}

/** What a payload says of its own run. "Completed" beside a failure is still a failure. */
export function statusOfPayload(sent: Json, depth = 0): Status | undefined {
  const payload = depth === 0 ? parseEmbeddedJson(sent) : sent;
  if (typeof payload === "string") return closesWithFailures(payload) ? "error" : undefined;
  if (Array.isArray(payload)) return endsInFailure(payload) ? "error" : undefined;
  if (!isJsonObject(payload) || depth > DEEPEST) return undefined;
  if (hasOnlyErrors(payload)) return "error";
  const stated = statusOfPhrase(payload.status ?? null);
  if (stated === "warning" || stated === "error") return stated;
  const found = Object.keys(payload)
    .slice(0, MOST_KEYS)
    .map((key) => statusOfField(meaningOf(key).snake, payload[key] ?? null, depth));
  return STATUSES.findLast((status) => found.includes(status));
}

function statusOfField(key: string, value: Json, depth: number): Status | undefined {
  if (isJsonObject(value) && ENVELOPE_KEY.test(key)) return statusOfPayload(value, depth + 1);
  if (key === "status" || (HTTP_KEY.test(key) && typeof value === "number")) return statusOfPhrase(value);
  if (OUTCOME_KEY.test(key)) return statusOfOutcome(value);
  const hasFailed =
    (SUCCESS_KEY.test(key) && isWord(value, "false")) ||
    (FAILURE_KEY.test(key) && isWord(value, "true")) ||
    (EXIT_KEY.test(key) && Number.isInteger(value) && value !== 0) ||
    (OUTPUT_KEY.test(key) && typeof value === "string" && closesWithFailures(value)) ||
    (key === "error" && isMessage(isJsonObject(value) ? (value.message ?? null) : value));
  return hasFailed ? "error" : undefined;
}

/** A `result` may be a sentence about anything, so only a word that stands alone, or before a colon, counts there. */
function statusOfOutcome(value: Json): Status | undefined {
  const word = typeof value === "string" ? /^[^:]{1,40}(?=$|:\s*\p{L})/u.exec(value)?.[0] : undefined;
  const snake = snakeOf(word ?? "");
  return FAILURE.test(snake) || /^cancell?ed$/.test(snake) ? statusOf(word) : undefined;
}

/** A stream of messages whose last, unlike the others, says whether the run succeeded. */
function endsInFailure(messages: Json[]): boolean {
  const last = messages.at(-1) ?? null;
  if (messages.length < 2 || !isJsonObject(last) || last.success !== false) return false;
  return messages.every((message) => message === last || (isJsonObject(message) && !("success" in message)));
}

/** Errors in place of data, as an API answers a request that it could not serve. */
function hasOnlyErrors({ errors, data = null, ...rest }: JsonObject): boolean {
  const isAlone = data === null && Object.keys(rest).every((key) => key === "extensions");
  return isAlone && Array.isArray(errors) && isJsonObject(errors[0]) && isMessage(errors[0].message ?? null);
}

function isWord(value: Json, word: string): boolean {
  return (
    typeof value !== "object" && String(value).length === word.length && String(value).toLowerCase() === word
  );
}

/** Unlike a margin of error, or "no errors". */
function isMessage(value: Json): boolean {
  return (
    typeof value === "string" &&
    !isBlank(value) &&
    /^\W*(?!(?:no|no errors?|false|nil|ok)\W*$)\p{L}{2}/iu.test(value.slice(0, 200))
  );
}

/** A `status` field: a word, an HTTP code, or a phrase such as "FAILED: db down" or "Build timed out". */
function statusOfPhrase(value: Json): Status | undefined {
  if (value === false) return "error";
  if (typeof value === "number")
    return Number.isInteger(value) && value >= 400 && value < 600 ? "error" : undefined;
  if (typeof value !== "string") return undefined;
  const phrase = value.slice(0, 200).replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  const [opening = "", rest = ""] = phrase.split(/[:;,(.!]| [-–—] /, 2);
  const word =
    statusOf(phrase) ?? (/^\s*\d+\s*$/.test(rest) && Number(rest) === 0 ? undefined : statusOf(opening));
  if (word) return word;
  const snake = snakeOf(phrase);
  if (!FAILURE.test(snake)) return undefined;
  return PARTLY.test(snake) ? "warning" : "error";
}
