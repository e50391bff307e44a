const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  requestBytes: 16 * MIB,
  payloadBytes: 5 * MIB,
  payloadDepth: 64,
  batchReports: 1000,
  titleLength: 300,
  typeLength: 128,
  subjectLength: 128,
  idempotencyKeyLength: 255,
  questionLength: 1000,
  options: 10,
  optionLength: 200,
  /** For each agent. */
  openQuestions: 50,
  /** Of a note, or of what a person writes with an answer. */
  replyLength: 2000,
  /** Many MCP clients give up on a call after a minute. */
  waitSeconds: 50,
  /** The rate limit counts each started unit of a payload as one report. */
  rateUnitBytes: 16 * KIB,
  /** As JSON in UTF-8. Claude Code and Codex both cut a result that is much longer. */
  toolResultBytes: 40_000,
} as const;
