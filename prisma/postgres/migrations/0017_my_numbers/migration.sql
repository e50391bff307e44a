-- CreateTable
CREATE TABLE "my_numbers" (
    "id" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C" NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "show" TEXT COLLATE "C" NOT NULL,
    "series_id" TEXT COLLATE "C",
    "report_type" TEXT COLLATE "C",
    "agent_name" TEXT COLLATE "C",
    "unit" TEXT COLLATE "C",
    "block" TEXT COLLATE "C",
    "row" TEXT COLLATE "C",
    "field" TEXT COLLATE "C" NOT NULL,
    "path" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "my_numbers_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "my_numbers_user_id_idx" ON "my_numbers"("user_id");

-- CreateIndex
CREATE INDEX "my_numbers_series_id_idx" ON "my_numbers"("series_id");

-- AddForeignKey
ALTER TABLE "my_numbers" ADD CONSTRAINT "my_numbers_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "my_numbers" ADD CONSTRAINT "my_numbers_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE;

