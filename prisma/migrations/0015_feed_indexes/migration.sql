-- AlterTable
ALTER TABLE "series" ADD COLUMN "filed_seq" INTEGER;

-- CreateIndex
CREATE INDEX "agent_reports_pinned_seq_idx" ON "agent_reports"("pinned", "seq") WHERE pinned;

-- CreateIndex
CREATE INDEX "series_overview_idx" ON "series"("agent_name", "archived", "report_type", "filed_seq", "latest_status", "id");

UPDATE "series" SET "filed_seq" = (SELECT max("report_seq") FROM "series_points" WHERE "series_id" = "series"."id");
