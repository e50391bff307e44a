-- DropTable
DROP TABLE "rate_windows";

