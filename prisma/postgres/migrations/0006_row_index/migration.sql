-- CreateTable
CREATE TABLE "row_chunks" (
    "report_seq" INTEGER NOT NULL,
    "field" TEXT COLLATE "C" NOT NULL,
    "last_hash" INTEGER NOT NULL,
    "first_hash" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "content" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "row_chunks_pkey" PRIMARY KEY ("report_seq","field","last_hash")
);

-- CreateTable
CREATE TABLE "row_index_progress" (
    "id" INTEGER NOT NULL,
    "report_seq" INTEGER NOT NULL,

    CONSTRAINT "row_index_progress_pkey" PRIMARY KEY ("id")
);

-- AddForeignKey
ALTER TABLE "row_chunks" ADD CONSTRAINT "row_chunks_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports"("seq") ON DELETE CASCADE ON UPDATE CASCADE;

