-- Takes a store from 0.1.0 to 0.2.0: first the schema, by subject, and then the records that are already stored.

-- People and access

ALTER TABLE "users"
    ADD COLUMN "caught_up_at" TIMESTAMP(3),
    ADD COLUMN "caught_up_seq" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "accounts"
    ADD COLUMN "suspended" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "by_link" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "links"
    ADD COLUMN "signs_in" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "delivery_id" TEXT COLLATE "C";

ALTER TABLE "keys"
    ADD COLUMN "files_only" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "first_report_id" TEXT COLLATE "C";

ALTER TABLE "agents" ADD COLUMN "everyone_can_reply" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "shares" ADD COLUMN "can_reply" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "connections"
    ADD COLUMN "files_only" BOOLEAN NOT NULL DEFAULT false,
    ALTER COLUMN "agent_name" DROP NOT NULL;

CREATE TABLE "public_links" (
    "id" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "label" TEXT COLLATE "C",
    "user_id" TEXT COLLATE "C" NOT NULL,
    "report_id" TEXT COLLATE "C",
    "created_at" TIMESTAMP(3) NOT NULL,
    "expires_at" TIMESTAMP(3),
    "last_used_at" TIMESTAMP(3),
    CONSTRAINT "public_links_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "public_links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "public_links_report_id_fkey" FOREIGN KEY ("report_id") REFERENCES "agent_reports"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "public_links_hash_key" ON "public_links"("hash");
CREATE INDEX "public_links_user_id_idx" ON "public_links"("user_id");
CREATE INDEX "public_links_report_id_idx" ON "public_links"("report_id");
CREATE INDEX "public_links_created_at_id_idx" ON "public_links"("created_at", "id");

-- The store

ALTER TABLE "store"
    ADD COLUMN "running_at" TIMESTAMP(3),
    ADD COLUMN "derived_version" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "rebuild_below" INTEGER,
    ADD COLUMN "numbers_days" INTEGER,
    ADD COLUMN "summarized_seq" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "public_links_off_at" TIMESTAMP(3);

ALTER TABLE "secret" ADD COLUMN "placement" TEXT COLLATE "C";

DROP TABLE "rate_windows";

CREATE TABLE "write_checks" (
    "id" INTEGER NOT NULL,
    "filler" TEXT COLLATE "C" NOT NULL,
    CONSTRAINT "write_checks_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "agent_usage" (
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "reports" INTEGER NOT NULL,
    "bytes" DOUBLE PRECISION NOT NULL,
    CONSTRAINT "agent_usage_pkey" PRIMARY KEY ("agent_name"),
    CONSTRAINT "agent_usage_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- Reports, series and attention

CREATE INDEX "agent_reports_pinned_seq_idx" ON "agent_reports"("pinned", "seq") WHERE (pinned);
CREATE INDEX "agent_reports_subject_seq_idx" ON "agent_reports"("subject", "seq") WHERE (subject IS NOT NULL);

ALTER TABLE "series"
    ADD COLUMN "clock_at" TIMESTAMP(3),
    ADD COLUMN "settings" TEXT COLLATE "C",
    ADD COLUMN "flagged_count" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "report_count" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "filed_seq" INTEGER;
CREATE INDEX "series_clock_at_idx" ON "series"("clock_at");
CREATE INDEX "series_overview_idx" ON "series"("agent_name", "archived", "report_type", "filed_seq", "latest_status", "id");

ALTER TABLE "series_points"
    ADD COLUMN "version" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "flagged_count" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "latest_seq" INTEGER,
    ADD COLUMN "report_count" INTEGER NOT NULL DEFAULT 0;
CREATE INDEX "series_points_series_id_period_report_seq_idx" ON "series_points"("series_id", "period", "report_seq") WHERE (period IS NOT NULL);
CREATE INDEX "series_points_series_id_report_seq_idx" ON "series_points"("series_id", "report_seq");

ALTER TABLE "series_visits"
    ADD COLUMN "muted" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "seen_at" TIMESTAMP(3),
    ALTER COLUMN "seen_seq" SET DEFAULT 0;

ALTER TABLE "attention_items"
    ADD COLUMN "dismissed_by" TEXT COLLATE "C",
    ADD COLUMN "limit_state" TEXT COLLATE "C",
    ADD COLUMN "report_count" INTEGER,
    ADD COLUMN "report_ids" TEXT COLLATE "C",
    ADD COLUMN "rule_id" TEXT COLLATE "C";

-- The history of numbers and rows

CREATE TABLE "kept_numbers" (
    "series_id" TEXT COLLATE "C" NOT NULL,
    "slot" TEXT COLLATE "C" NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "report_seq" INTEGER NOT NULL,
    "filed_at" TIMESTAMP(3) NOT NULL,
    "summary" TEXT COLLATE "C" NOT NULL,
    CONSTRAINT "kept_numbers_pkey" PRIMARY KEY ("series_id","slot"),
    CONSTRAINT "kept_numbers_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "kept_numbers_series_id_at_report_seq_idx" ON "kept_numbers"("series_id", "at", "report_seq");
CREATE INDEX "kept_numbers_filed_at_idx" ON "kept_numbers"("filed_at");

CREATE TABLE "point_summaries" (
    "series_id" TEXT COLLATE "C" NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "report_seq" INTEGER NOT NULL,
    "after_at" TIMESTAMP(3) NOT NULL,
    "after_seq" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "summary" TEXT COLLATE "C" NOT NULL,
    "parts" TEXT COLLATE "C" NOT NULL,
    CONSTRAINT "point_summaries_pkey" PRIMARY KEY ("series_id","at","report_seq"),
    CONSTRAINT "point_summaries_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "my_numbers" (
    "id" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C" NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "show" TEXT COLLATE "C" NOT NULL,
    "series_id" TEXT COLLATE "C",
    "report_type" TEXT COLLATE "C",
    "agent_name" TEXT COLLATE "C",
    "unit" TEXT COLLATE "C",
    "block" TEXT COLLATE "C",
    "row" TEXT COLLATE "C",
    "field" TEXT COLLATE "C" NOT NULL,
    "path" TEXT COLLATE "C" NOT NULL,
    CONSTRAINT "my_numbers_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "my_numbers_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "my_numbers_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "my_numbers_user_id_idx" ON "my_numbers"("user_id");
CREATE INDEX "my_numbers_series_id_idx" ON "my_numbers"("series_id");

CREATE TABLE "row_chunks" (
    "report_seq" INTEGER NOT NULL,
    "field" TEXT COLLATE "C" NOT NULL,
    "last_hash" INTEGER NOT NULL,
    "first_hash" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "content" TEXT COLLATE "C" NOT NULL,
    CONSTRAINT "row_chunks_pkey" PRIMARY KEY ("report_seq","field","last_hash"),
    CONSTRAINT "row_chunks_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports"("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "row_index_progress" (
    "id" INTEGER NOT NULL,
    "report_seq" INTEGER NOT NULL,
    CONSTRAINT "row_index_progress_pkey" PRIMARY KEY ("id")
);

-- Questions and replies

CREATE TABLE "questions" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "report_id" TEXT COLLATE "C" NOT NULL,
    "text" TEXT COLLATE "C",
    "options" TEXT COLLATE "C",
    "fingerprint" TEXT COLLATE "C",
    "answer_by" TIMESTAMP(3),
    "state" TEXT COLLATE "C" NOT NULL,
    "closed_at" TIMESTAMP(3),
    "redacted_at" TIMESTAMP(3),
    CONSTRAINT "questions_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "questions_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "questions_agent_name_state_idx" ON "questions"("agent_name", "state");
CREATE INDEX "questions_state_answer_by_idx" ON "questions"("state", "answer_by");
CREATE INDEX "questions_redacted_at_idx" ON "questions"("redacted_at");

CREATE TABLE "question_reports" (
    "report_id" TEXT COLLATE "C" NOT NULL,
    "report_seq" INTEGER,
    "question_id" TEXT COLLATE "C" NOT NULL,
    CONSTRAINT "question_reports_pkey" PRIMARY KEY ("report_id"),
    CONSTRAINT "question_reports_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports"("seq") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "question_reports_question_id_fkey" FOREIGN KEY ("question_id") REFERENCES "questions"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "question_reports_report_seq_key" ON "question_reports"("report_seq");
CREATE INDEX "question_reports_question_id_idx" ON "question_reports"("question_id");

CREATE TABLE "replies" (
    "seq" SERIAL NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "report_id" TEXT COLLATE "C" NOT NULL,
    "question_id" TEXT COLLATE "C",
    "series_id" TEXT COLLATE "C",
    "block" TEXT COLLATE "C",
    "field" TEXT COLLATE "C",
    "row_name" TEXT COLLATE "C",
    "row_identity" TEXT COLLATE "C",
    "option" TEXT COLLATE "C",
    "text" TEXT COLLATE "C",
    "author_id" TEXT COLLATE "C",
    "at" TIMESTAMP(3) NOT NULL,
    "first_given_at" TIMESTAMP(3),
    "given_with" TEXT COLLATE "C",
    CONSTRAINT "replies_pkey" PRIMARY KEY ("seq"),
    CONSTRAINT "replies_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "replies_question_id_fkey" FOREIGN KEY ("question_id") REFERENCES "questions"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "replies_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "replies_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE SET NULL ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "replies_id_key" ON "replies"("id");
CREATE UNIQUE INDEX "replies_question_id_key" ON "replies"("question_id");
CREATE INDEX "replies_agent_name_seq_idx" ON "replies"("agent_name", "seq");
CREATE INDEX "replies_agent_name_first_given_at_seq_idx" ON "replies"("agent_name", "first_given_at", "seq");
CREATE INDEX "replies_report_id_idx" ON "replies"("report_id");
CREATE INDEX "replies_series_id_field_row_identity_seq_idx" ON "replies"("series_id", "field", "row_identity", "seq");
CREATE INDEX "replies_given_with_idx" ON "replies"("given_with");

-- Webhooks and mail

ALTER TABLE "webhooks"
    ADD COLUMN "agent_names" TEXT COLLATE "C",
    ADD COLUMN "stopped_at" TIMESTAMP(3),
    ADD COLUMN "with_content" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "replies" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "digests" (
    "user_id" TEXT COLLATE "C" NOT NULL,
    "webhook_id" TEXT COLLATE "C" NOT NULL,
    "cron" TEXT COLLATE "C" NOT NULL,
    "timezone" TEXT COLLATE "C" NOT NULL,
    "next_at" TIMESTAMP(3) NOT NULL,
    "scheduled_at" TIMESTAMP(3) NOT NULL,
    "as_of" TEXT COLLATE "C",
    "created_at" TIMESTAMP(3) NOT NULL,
    CONSTRAINT "digests_pkey" PRIMARY KEY ("user_id"),
    CONSTRAINT "digests_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "digests_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "digests_webhook_id_idx" ON "digests"("webhook_id");

-- Records that 0.1.0 stored

-- Single sign-on gave thirty days, and could sign in the wrong person. A session does not say how it began.
DELETE FROM "sessions" WHERE "user_id" IN (SELECT "user_id" FROM "accounts" WHERE "provider_id" = 'oidc');

-- A deleted report's title leaves the audit log. It was the last field of the entry's detail.
-- It is cut as text, because jsonb refuses some of the escapes that a title may hold.
UPDATE "audit_log" SET "detail" = substr("detail", 1, strpos("detail", ',"title":') - 1) || '}'
WHERE "action" = 'report.delete' AND strpos("detail", ',"title":') > 0;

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
