-- CreateTable
CREATE TABLE "write_checks" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "filler" TEXT NOT NULL
);


-- A deleted report's title leaves the audit log. It was the last field of the entry's detail.
UPDATE "audit_log" SET "detail" = substr("detail", 1, instr("detail", ',"title":') - 1) || '}'
WHERE "action" = 'report.delete' AND instr("detail", ',"title":') > 0;
