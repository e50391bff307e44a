-- AlterTable
ALTER TABLE "secret" ADD COLUMN     "placement" TEXT COLLATE "C";

-- CreateTable
CREATE TABLE "write_checks" (
    "id" INTEGER NOT NULL,
    "filler" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "write_checks_pkey" PRIMARY KEY ("id")
);


-- A deleted report's title leaves the audit log. It was the last field of the entry's detail.
-- It is cut as text, because jsonb refuses some of the escapes that a title may hold.
UPDATE "audit_log" SET "detail" = substr("detail", 1, strpos("detail", ',"title":') - 1) || '}'
WHERE "action" = 'report.delete' AND strpos("detail", ',"title":') > 0;
