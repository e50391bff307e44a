-- CreateTable
CREATE TABLE "my_numbers" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "user_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "show" TEXT NOT NULL,
    "series_id" TEXT,
    "report_type" TEXT,
    "agent_name" TEXT,
    "unit" TEXT,
    "block" TEXT,
    "row" TEXT,
    "field" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    CONSTRAINT "my_numbers_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "my_numbers_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "my_numbers_user_id_idx" ON "my_numbers"("user_id");

-- CreateIndex
CREATE INDEX "my_numbers_series_id_idx" ON "my_numbers"("series_id");

