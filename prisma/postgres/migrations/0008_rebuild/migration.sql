-- AlterTable
ALTER TABLE "series_points" ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "store" ADD COLUMN     "derived_version" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "rebuild_below" INTEGER;

