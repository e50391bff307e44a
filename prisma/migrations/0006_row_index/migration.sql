-- CreateTable
CREATE TABLE "row_chunks" (
    "report_seq" INTEGER NOT NULL,
    "field" TEXT NOT NULL,
    "last_hash" INTEGER NOT NULL,
    "first_hash" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "content" TEXT NOT NULL,

    PRIMARY KEY ("report_seq", "field", "last_hash"),
    CONSTRAINT "row_chunks_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "row_index_progress" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "report_seq" INTEGER NOT NULL
);

