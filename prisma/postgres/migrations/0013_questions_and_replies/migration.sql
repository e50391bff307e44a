-- AlterTable
ALTER TABLE "agents" ADD COLUMN     "everyone_can_reply" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "shares" ADD COLUMN     "can_reply" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "webhooks" ADD COLUMN     "replies" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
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

    CONSTRAINT "questions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "question_reports" (
    "report_id" TEXT COLLATE "C" NOT NULL,
    "report_seq" INTEGER,
    "question_id" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "question_reports_pkey" PRIMARY KEY ("report_id")
);

-- CreateTable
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

    CONSTRAINT "replies_pkey" PRIMARY KEY ("seq")
);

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

-- AddForeignKey
ALTER TABLE "questions" ADD CONSTRAINT "questions_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "question_reports" ADD CONSTRAINT "question_reports_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports"("seq") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "question_reports" ADD CONSTRAINT "question_reports_question_id_fkey" FOREIGN KEY ("question_id") REFERENCES "questions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "replies" ADD CONSTRAINT "replies_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "replies" ADD CONSTRAINT "replies_question_id_fkey" FOREIGN KEY ("question_id") REFERENCES "questions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "replies" ADD CONSTRAINT "replies_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "replies" ADD CONSTRAINT "replies_author_id_fkey" FOREIGN KEY ("author_id") REFERENCES "users"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- A webhook that hears of flagged reports hears of questions too.
UPDATE "webhooks" SET "attention_kinds" = replace("attention_kinds", '[', '["question",') WHERE "attention_kinds" LIKE '%"flagged"%';
