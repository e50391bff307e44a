-- AlterTable
ALTER TABLE "attention_items" ADD COLUMN     "dismissed_by" TEXT COLLATE "C",
ADD COLUMN     "limit_state" TEXT COLLATE "C",
ADD COLUMN     "report_count" INTEGER,
ADD COLUMN     "report_ids" TEXT COLLATE "C",
ADD COLUMN     "rule_id" TEXT COLLATE "C";

-- AlterTable
ALTER TABLE "series" ADD COLUMN     "clock_at" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "store" ADD COLUMN     "running_at" TIMESTAMP(3);

-- CreateIndex
CREATE INDEX "series_clock_at_idx" ON "series"("clock_at");

