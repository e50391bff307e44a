import type { Value } from "@/server/platform/db/sql";

export type Row = Record<string, Value>;

/** A store's rows that give access, by table. */
export type Grants = Map<string, Row[]>;

/** What a column holds after a restore, given its value in the backup and in the store that the backup replaces. */
type Merge = (backup: Value, later: Value) => Value;

/** A permission, which remains only if both stores give it. A restore never grants what the backup lacked. */
const ifBoth: Merge = (backup, later) => backup && later;
/** A restriction, or the time of one, which remains if either store has it. */
const ifEither: Merge = (backup, later) => backup || later;
/** A value whose change is what ends the old one's use, such as a password. */
const latest: Merge = (_, later) => later;
const lesserRole: Merge = (backup, later) => (backup === "admin" ? later : backup);
/** A JSON list of permissions, where null means all. Each remains only if both stores give it. */
const inBoth: Merge = (backup, later) => {
  if (typeof backup !== "string" || typeof later !== "string") return backup ?? later;
  const kept = new Set(JSON.parse(later) as string[]);
  return JSON.stringify((JSON.parse(backup) as string[]).filter((entry) => kept.has(entry)));
};

export interface Grant {
  /** SQL over the table, as `t`: the row in a person's words, or null to leave it out of lists. */
  describe: string;
  /** The columns that tell a row from the others. Default: `id`. */
  key?: string[];
  /** The columns through which a row that remains can lose some of its power. */
  columns?: Record<string, Merge>;
  /** For a row that others depend on: what it is set to when the later store lacks it. By default it is deleted. */
  ifGone?: (now: Date) => Row;
}

const emailOf = (column: string): string => `(SELECT email FROM users WHERE id = t.${column})`;
const PERSON = emailOf("user_id");
const UNLISTED = "NULL";

/**
 * Every table whose rows let someone in, let them read, or send data out. A restore deletes the rows that were
 * deleted after the backup, and merges the named columns. `grants.test.ts` fails when such a table or column is missing.
 */
export const GRANTS: Record<string, Grant> = {
  users: {
    describe: `CASE WHEN deactivated_at IS NULL THEN role || ' ' || email END`,
    columns: { deactivated_at: ifEither, role: lesserRole, email: latest },
    ifGone: (now) => ({ deactivated_at: now }),
  },
  accounts: {
    describe: `CASE WHEN password IS NULL THEN 'single sign-on' ELSE 'password' END || ' of ' || ${PERSON}`,
    columns: { password: latest, suspended: ifEither },
  },
  sessions: { describe: `'signed-in browser of ' || ${PERSON}` },
  links: { describe: `'one-time link for ' || coalesce(${PERSON}, 'the first admin')`, key: ["token_hash"] },
  verifications: { describe: UNLISTED },
  agents: {
    describe: `'agent ' || name || ' of ' || ${emailOf("owner_id")}
      || CASE WHEN shared_with_everyone THEN ', shared with everyone' ELSE '' END
      || CASE WHEN read_fleet THEN ', reading other agents' ELSE '' END`,
    key: ["name", "uid"],
    columns: {
      owner_id: latest,
      shared_with_everyone: ifBoth,
      everyone_can_reply: ifBoth,
      read_fleet: ifBoth,
    },
    ifGone: () => ({ shared_with_everyone: false, read_fleet: false }),
  },
  shares: {
    describe: `'share of ' || agent_name || ' with ' || ${PERSON}`,
    key: ["agent_name", "user_id"],
    columns: { can_reply: ifBoth },
  },
  keys: {
    describe: `'key ' || prefix || '… of ' || coalesce(agent_name, ${PERSON})`,
    columns: { read_only: ifEither, files_only: ifEither },
  },
  connections: {
    describe: `'connector of ' || ${PERSON} || coalesce(' to ' || agent_name, ', reading as them')`,
    columns: { files_only: ifEither },
  },
  public_links: {
    describe: `'public link ' || id || ' of ' || ${PERSON} || ' to ' || coalesce('report ' || report_id, 'their wall')`,
  },
  store: { describe: UNLISTED, columns: { public_links_off_at: ifEither } },
  // Read for `outcomes.ts`, which closes those that have closed since.
  questions: { describe: UNLISTED, ifGone: () => ({}) },
  // An approval that the agent has had must not look new again. One that went with its report is kept.
  replies: { describe: UNLISTED, columns: { first_given_at: ifEither }, ifGone: () => ({}) },
  oauth_consents: { describe: UNLISTED },
  oauth_access_tokens: { describe: UNLISTED, columns: { revoked: ifEither } },
  oauth_refresh_tokens: { describe: UNLISTED, columns: { revoked: ifEither } },
  // The URL is left out, because a chat's is a secret.
  webhooks: {
    describe: `CASE WHEN format <> 'mail' THEN 'webhook ' || id || ' of ' || ${PERSON}
      WHEN attention_kinds <> '[]' OR report_types <> '[]' THEN 'mail to ' || ${PERSON} END`,
    columns: {
      url: latest,
      format: latest,
      secret: latest,
      attention_kinds: inBoth,
      report_types: inBoth,
      agent_names: inBoth,
      with_content: ifBoth,
      replies: ifBoth,
      stopped_at: ifEither,
    },
  },
  digests: { describe: `'digest of ' || ${PERSON}`, key: ["user_id", "webhook_id"] },
};
