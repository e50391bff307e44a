-- CreateTable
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

-- CreateTable
CREATE TABLE "question_reports" (
    "report_id" TEXT NOT NULL PRIMARY KEY,
    "report_seq" INTEGER,
    "question_id" TEXT NOT NULL,
    CONSTRAINT "question_reports_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports" ("seq") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "question_reports_question_id_fkey" FOREIGN KEY ("question_id") REFERENCES "questions" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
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

-- AlterTable
ALTER TABLE "agents" ADD COLUMN "everyone_can_reply" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "shares" ADD COLUMN "can_reply" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "webhooks" ADD COLUMN "replies" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "questions_agent_name_state_idx" ON "questions"("agent_name", "state");

-- CreateIndex
CREATE INDEX "questions_state_answer_by_idx" ON "questions"("state", "answer_by");

-- CreateIndex
CREATE INDEX "questions_redacted_at_idx" ON "questions"("redacted_at");

-- CreateIndex
CREATE UNIQUE INDEX "question_reports_report_seq_key" ON "question_reports"("report_seq");

-- CreateIndex
CREATE INDEX "question_reports_question_id_idx" ON "question_reports"("question_id");

-- CreateIndex
CREATE UNIQUE INDEX "replies_id_key" ON "replies"("id");

-- CreateIndex
CREATE UNIQUE INDEX "replies_question_id_key" ON "replies"("question_id");

-- CreateIndex
CREATE INDEX "replies_agent_name_seq_idx" ON "replies"("agent_name", "seq");

-- CreateIndex
CREATE INDEX "replies_agent_name_first_given_at_seq_idx" ON "replies"("agent_name", "first_given_at", "seq");

-- CreateIndex
CREATE INDEX "replies_report_id_idx" ON "replies"("report_id");

-- CreateIndex
CREATE INDEX "replies_series_id_field_row_identity_seq_idx" ON "replies"("series_id", "field", "row_identity", "seq");

-- CreateIndex
CREATE INDEX "replies_given_with_idx" ON "replies"("given_with");

-- A webhook that hears of flagged reports hears of questions too.
UPDATE "webhooks" SET "attention_kinds" = replace("attention_kinds", '[', '["question",') WHERE "attention_kinds" LIKE '%"flagged"%';
