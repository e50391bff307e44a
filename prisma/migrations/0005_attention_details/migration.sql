-- AlterTable
ALTER TABLE "attention_items" ADD COLUMN "dismissed_by" TEXT;
ALTER TABLE "attention_items" ADD COLUMN "limit_state" TEXT;
ALTER TABLE "attention_items" ADD COLUMN "report_count" INTEGER;
ALTER TABLE "attention_items" ADD COLUMN "report_ids" TEXT;
ALTER TABLE "attention_items" ADD COLUMN "rule_id" TEXT;

-- AlterTable
ALTER TABLE "series" ADD COLUMN "clock_at" DATETIME;

-- AlterTable
ALTER TABLE "store" ADD COLUMN "running_at" DATETIME;

-- CreateIndex
CREATE INDEX "series_clock_at_idx" ON "series"("clock_at");

