-- Takes a store from 0.1.0 to 0.2.0: first the schema, by subject, and then the records that are already stored.

-- People and access

ALTER TABLE "users" ADD COLUMN "caught_up_at" DATETIME;
ALTER TABLE "users" ADD COLUMN "caught_up_seq" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "accounts" ADD COLUMN "suspended" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "accounts" ADD COLUMN "by_link" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "links" ADD COLUMN "signs_in" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "links" ADD COLUMN "delivery_id" TEXT;

ALTER TABLE "keys" ADD COLUMN "files_only" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "keys" ADD COLUMN "first_report_id" TEXT;

ALTER TABLE "agents" ADD COLUMN "everyone_can_reply" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "shares" ADD COLUMN "can_reply" BOOLEAN NOT NULL DEFAULT false;

-- "agent_name" becomes optional, which SQLite can do only by copying the table.
CREATE TABLE "new_connections" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent_name" TEXT,
    "user_id" TEXT NOT NULL,
    "client_id" TEXT NOT NULL,
    "files_only" BOOLEAN NOT NULL DEFAULT false,
    "created_at" DATETIME NOT NULL,
    "last_used_at" DATETIME,
    CONSTRAINT "connections_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "connections_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "connections_client_id_fkey" FOREIGN KEY ("client_id") REFERENCES "oauth_clients" ("clientId") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_connections" ("agent_name", "client_id", "created_at", "id", "last_used_at", "user_id")
SELECT "agent_name", "client_id", "created_at", "id", "last_used_at", "user_id" FROM "connections";
DROP TABLE "connections";
ALTER TABLE "new_connections" RENAME TO "connections";
CREATE INDEX "connections_agent_name_idx" ON "connections"("agent_name");
CREATE INDEX "connections_user_id_idx" ON "connections"("user_id");
CREATE INDEX "connections_client_id_idx" ON "connections"("client_id");

CREATE TABLE "public_links" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "label" TEXT,
    "user_id" TEXT NOT NULL,
    "report_id" TEXT,
    "created_at" DATETIME NOT NULL,
    "expires_at" DATETIME,
    "last_used_at" DATETIME,
    CONSTRAINT "public_links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "public_links_report_id_fkey" FOREIGN KEY ("report_id") REFERENCES "agent_reports" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "public_links_hash_key" ON "public_links"("hash");
CREATE INDEX "public_links_user_id_idx" ON "public_links"("user_id");
CREATE INDEX "public_links_report_id_idx" ON "public_links"("report_id");
CREATE INDEX "public_links_created_at_id_idx" ON "public_links"("created_at", "id");

-- The store

ALTER TABLE "store" ADD COLUMN "running_at" DATETIME;
ALTER TABLE "store" ADD COLUMN "derived_version" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "store" ADD COLUMN "rebuild_below" INTEGER;
ALTER TABLE "store" ADD COLUMN "numbers_days" INTEGER;
ALTER TABLE "store" ADD COLUMN "summarized_seq" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "store" ADD COLUMN "public_links_off_at" DATETIME;

CREATE TABLE "write_checks" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "filler" TEXT NOT NULL
);

CREATE TABLE "agent_usage" (
    "agent_name" TEXT NOT NULL PRIMARY KEY,
    "reports" INTEGER NOT NULL,
    "bytes" REAL NOT NULL,
    CONSTRAINT "agent_usage_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- Reports, series and attention

CREATE INDEX "agent_reports_pinned_seq_idx" ON "agent_reports"("pinned", "seq") WHERE pinned;
CREATE INDEX "agent_reports_subject_seq_idx" ON "agent_reports"("subject", "seq") WHERE subject IS NOT NULL;

ALTER TABLE "series" ADD COLUMN "clock_at" DATETIME;
ALTER TABLE "series" ADD COLUMN "settings" TEXT;
ALTER TABLE "series" ADD COLUMN "report_count" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series" ADD COLUMN "flagged_count" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series" ADD COLUMN "filed_seq" INTEGER;
CREATE INDEX "series_clock_at_idx" ON "series"("clock_at");
CREATE INDEX "series_overview_idx" ON "series"("agent_name", "archived", "report_type", "filed_seq", "latest_status", "id");

ALTER TABLE "series_points" ADD COLUMN "version" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series_points" ADD COLUMN "report_count" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series_points" ADD COLUMN "flagged_count" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series_points" ADD COLUMN "latest_seq" INTEGER;
CREATE INDEX "series_points_series_id_period_report_seq_idx" ON "series_points"("series_id", "period", "report_seq") WHERE period IS NOT NULL;
CREATE INDEX "series_points_series_id_report_seq_idx" ON "series_points"("series_id", "report_seq");

-- "seen_seq" gets a default, which SQLite can do only by copying the table.
CREATE TABLE "new_series_visits" (
    "user_id" TEXT NOT NULL,
    "series_id" TEXT NOT NULL,
    "seen_seq" INTEGER NOT NULL DEFAULT 0,
    "seen_at" DATETIME,
    "muted" BOOLEAN NOT NULL DEFAULT false,
    PRIMARY KEY ("user_id", "series_id"),
    CONSTRAINT "series_visits_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "series_visits_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_series_visits" ("seen_seq", "series_id", "user_id")
SELECT "seen_seq", "series_id", "user_id" FROM "series_visits";
DROP TABLE "series_visits";
ALTER TABLE "new_series_visits" RENAME TO "series_visits";
CREATE INDEX "series_visits_series_id_idx" ON "series_visits"("series_id");

ALTER TABLE "attention_items" ADD COLUMN "dismissed_by" TEXT;
ALTER TABLE "attention_items" ADD COLUMN "limit_state" TEXT;
ALTER TABLE "attention_items" ADD COLUMN "report_count" INTEGER;
ALTER TABLE "attention_items" ADD COLUMN "report_ids" TEXT;
ALTER TABLE "attention_items" ADD COLUMN "rule_id" TEXT;

-- The history of numbers and rows

CREATE TABLE "kept_numbers" (
    "series_id" TEXT NOT NULL,
    "slot" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "report_seq" INTEGER NOT NULL,
    "filed_at" DATETIME NOT NULL,
    "summary" TEXT NOT NULL,
    PRIMARY KEY ("series_id", "slot"),
    CONSTRAINT "kept_numbers_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "kept_numbers_series_id_at_report_seq_idx" ON "kept_numbers"("series_id", "at", "report_seq");
CREATE INDEX "kept_numbers_filed_at_idx" ON "kept_numbers"("filed_at");

CREATE TABLE "point_summaries" (
    "series_id" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "report_seq" INTEGER NOT NULL,
    "after_at" DATETIME NOT NULL,
    "after_seq" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "summary" TEXT NOT NULL,
    "parts" TEXT NOT NULL,
    PRIMARY KEY ("series_id", "at", "report_seq"),
    CONSTRAINT "point_summaries_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "my_numbers" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "user_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "show" TEXT NOT NULL,
    "series_id" TEXT,
    "report_type" TEXT,
    "agent_name" TEXT,
    "unit" TEXT,
    "block" TEXT,
    "row" TEXT,
    "field" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    CONSTRAINT "my_numbers_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "my_numbers_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "my_numbers_user_id_idx" ON "my_numbers"("user_id");
CREATE INDEX "my_numbers_series_id_idx" ON "my_numbers"("series_id");

CREATE TABLE "row_chunks" (
    "report_seq" INTEGER NOT NULL,
    "field" TEXT NOT NULL,
    "last_hash" INTEGER NOT NULL,
    "first_hash" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "content" TEXT NOT NULL,
    PRIMARY KEY ("report_seq", "field", "last_hash"),
    CONSTRAINT "row_chunks_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "row_index_progress" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "report_seq" INTEGER NOT NULL
);

-- Questions and replies

CREATE TABLE "questions" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent_name" TEXT NOT NULL,
    "report_id" TEXT NOT NULL,
    "text" TEXT,
    "options" TEXT,
    "fingerprint" TEXT,
    "answer_by" DATETIME,
    "state" TEXT NOT NULL,
    "closed_at" DATETIME,
    "redacted_at" DATETIME,
    CONSTRAINT "questions_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "questions_agent_name_state_idx" ON "questions"("agent_name", "state");
CREATE INDEX "questions_state_answer_by_idx" ON "questions"("state", "answer_by");
CREATE INDEX "questions_redacted_at_idx" ON "questions"("redacted_at");

CREATE TABLE "question_reports" (
    "report_id" TEXT NOT NULL PRIMARY KEY,
    "report_seq" INTEGER,
    "question_id" TEXT NOT NULL,
    CONSTRAINT "question_reports_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports" ("seq") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "question_reports_question_id_fkey" FOREIGN KEY ("question_id") REFERENCES "questions" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "question_reports_report_seq_key" ON "question_reports"("report_seq");
CREATE INDEX "question_reports_question_id_idx" ON "question_reports"("question_id");

CREATE TABLE "replies" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "agent_name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "report_id" TEXT NOT NULL,
    "question_id" TEXT,
    "series_id" TEXT,
    "block" TEXT,
    "field" TEXT,
    "row_name" TEXT,
    "row_identity" TEXT,
    "option" TEXT,
    "text" TEXT,
    "author_id" TEXT,
    "at" DATETIME NOT NULL,
    "first_given_at" DATETIME,
    "given_with" TEXT,
    CONSTRAINT "replies_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "replies_question_id_fkey" FOREIGN KEY ("question_id") REFERENCES "questions" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "replies_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "replies_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "replies_id_key" ON "replies"("id");
CREATE UNIQUE INDEX "replies_question_id_key" ON "replies"("question_id");
CREATE INDEX "replies_agent_name_seq_idx" ON "replies"("agent_name", "seq");
CREATE INDEX "replies_agent_name_first_given_at_seq_idx" ON "replies"("agent_name", "first_given_at", "seq");
CREATE INDEX "replies_report_id_idx" ON "replies"("report_id");
CREATE INDEX "replies_series_id_field_row_identity_seq_idx" ON "replies"("series_id", "field", "row_identity", "seq");
CREATE INDEX "replies_given_with_idx" ON "replies"("given_with");

-- Webhooks and mail

ALTER TABLE "webhooks" ADD COLUMN "agent_names" TEXT;
ALTER TABLE "webhooks" ADD COLUMN "stopped_at" DATETIME;
ALTER TABLE "webhooks" ADD COLUMN "with_content" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "webhooks" ADD COLUMN "replies" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "digests" (
    "user_id" TEXT NOT NULL PRIMARY KEY,
    "webhook_id" TEXT NOT NULL,
    "cron" TEXT NOT NULL,
    "timezone" TEXT NOT NULL,
    "next_at" DATETIME NOT NULL,
    "scheduled_at" DATETIME NOT NULL,
    "as_of" TEXT,
    "created_at" DATETIME NOT NULL,
    CONSTRAINT "digests_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "digests_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "digests_webhook_id_idx" ON "digests"("webhook_id");

-- Records that 0.1.0 stored

-- Single sign-on gave thirty days, and could sign in the wrong person. A session does not say how it began.
DELETE FROM "sessions" WHERE "user_id" IN (SELECT "user_id" FROM "accounts" WHERE "provider_id" = 'oidc');

-- A deleted report's title leaves the audit log. It was the last field of the entry's detail.
UPDATE "audit_log" SET "detail" = substr("detail", 1, instr("detail", ',"title":') - 1) || '}'
WHERE "action" = 'report.delete' AND instr("detail", ',"title":') > 0;

-- A new store keeps numbers for two years. One that is in use deletes them with their reports until an admin chooses.
UPDATE "store" SET "numbers_days" = 730 WHERE NOT EXISTS (SELECT 1 FROM "users");

-- A webhook that hears of flagged reports hears of questions too.
UPDATE "webhooks" SET "attention_kinds" = replace("attention_kinds", '[', '["question",')
WHERE "attention_kinds" LIKE '%"flagged"%';

-- Each point counts its series' reports up to itself, and the series keeps the totals.
UPDATE "series_points" SET "report_count" = counted.reports, "flagged_count" = counted.flagged
FROM (
    SELECT p."report_seq" AS seq, count(*) OVER run AS reports, count(nullif(r."status", 'ok')) OVER run AS flagged
    FROM "series_points" p JOIN "agent_reports" r ON r."seq" = p."report_seq"
    WINDOW run AS (PARTITION BY p."series_id" ORDER BY p."report_seq")
) AS counted WHERE counted.seq = "series_points"."report_seq";

UPDATE "series" SET ("report_count", "flagged_count", "filed_seq") = (
    SELECT coalesce(max(p."report_count"), 0), coalesce(max(p."flagged_count"), 0), max(p."report_seq")
    FROM "series_points" p WHERE p."series_id" = "series"."id"
);

INSERT INTO "agent_usage" ("agent_name", "reports", "bytes")
SELECT "agent_name", count(*), sum("size_bytes") FROM "agent_reports" GROUP BY "agent_name";
