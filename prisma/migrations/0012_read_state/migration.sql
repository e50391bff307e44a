-- AlterTable
ALTER TABLE "users" ADD COLUMN "caught_up_at" DATETIME;
ALTER TABLE "users" ADD COLUMN "caught_up_seq" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series" ADD COLUMN "report_count" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series" ADD COLUMN "flagged_count" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series_points" ADD COLUMN "report_count" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series_points" ADD COLUMN "flagged_count" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "series_points" ADD COLUMN "latest_seq" INTEGER;

-- CreateIndex
CREATE INDEX "series_points_series_id_report_seq_idx" ON "series_points"("series_id", "report_seq");

-- RedefineTables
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
INSERT INTO "new_series_visits" ("seen_seq", "series_id", "user_id") SELECT "seen_seq", "series_id", "user_id" FROM "series_visits";
DROP TABLE "series_visits";
ALTER TABLE "new_series_visits" RENAME TO "series_visits";
CREATE INDEX "series_visits_series_id_idx" ON "series_visits"("series_id");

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
