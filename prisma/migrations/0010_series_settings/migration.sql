-- AlterTable
ALTER TABLE "series" ADD COLUMN "settings" TEXT;

