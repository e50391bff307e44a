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
  /** The rate limit counts each started unit of a payload as one report. */
  rateUnitBytes: 16 * KIB,
  toolResultLength: 60_000,
} as const;
