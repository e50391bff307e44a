-- CreateTable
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

-- CreateTable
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

-- AlterTable
ALTER TABLE "store" ADD COLUMN "numbers_days" INTEGER;
ALTER TABLE "store" ADD COLUMN "summarized_seq" INTEGER NOT NULL DEFAULT 0;

-- CreateIndex
CREATE INDEX "kept_numbers_series_id_at_report_seq_idx" ON "kept_numbers"("series_id", "at", "report_seq");

-- CreateIndex
CREATE INDEX "kept_numbers_filed_at_idx" ON "kept_numbers"("filed_at");

-- CreateIndex
CREATE INDEX "series_points_series_id_period_report_seq_idx" ON "series_points"("series_id", "period", "report_seq") WHERE period IS NOT NULL;

-- A new store keeps numbers for two years. One that is in use deletes them with their reports until an admin chooses.
UPDATE "store" SET "numbers_days" = 730 WHERE NOT EXISTS (SELECT 1 FROM "users");
