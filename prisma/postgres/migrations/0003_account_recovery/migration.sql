-- AlterTable
ALTER TABLE "accounts" ADD COLUMN     "suspended" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "connections" ADD COLUMN     "files_only" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "keys" ADD COLUMN     "files_only" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "first_report_id" TEXT COLLATE "C";

-- AlterTable
ALTER TABLE "links" ADD COLUMN     "signs_in" BOOLEAN NOT NULL DEFAULT false;

