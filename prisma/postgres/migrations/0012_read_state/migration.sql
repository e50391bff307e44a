-- AlterTable
ALTER TABLE "series" ADD COLUMN     "flagged_count" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "report_count" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "series_points" ADD COLUMN     "flagged_count" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "latest_seq" INTEGER,
ADD COLUMN     "report_count" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "series_visits" ADD COLUMN     "muted" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "seen_at" TIMESTAMP(3),
ALTER COLUMN "seen_seq" SET DEFAULT 0;

-- AlterTable
ALTER TABLE "users" ADD COLUMN     "caught_up_at" TIMESTAMP(3),
ADD COLUMN     "caught_up_seq" INTEGER NOT NULL DEFAULT 0;

-- CreateIndex
CREATE INDEX "series_points_series_id_report_seq_idx" ON "series_points"("series_id", "report_seq");

-- Count the reports that are already stored.
UPDATE "series_points" SET "report_count" = counted.reports, "flagged_count" = counted.flagged
FROM (
    SELECT p."report_seq" AS seq, count(*) OVER run AS reports, count(nullif(r."status", 'ok')) OVER run AS flagged
    FROM "series_points" p JOIN "agent_reports" r ON r."seq" = p."report_seq"
    WINDOW run AS (PARTITION BY p."series_id" ORDER BY p."report_seq")
) AS counted WHERE counted.seq = "series_points"."report_seq";

UPDATE "series" SET ("report_count", "flagged_count") = (
    SELECT coalesce(max(p."report_count"), 0), coalesce(max(p."flagged_count"), 0)
    FROM "series_points" p WHERE p."series_id" = "series"."id"
);
