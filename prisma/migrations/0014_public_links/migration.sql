-- AlterTable
ALTER TABLE "store" ADD COLUMN "public_links_off_at" DATETIME;

-- CreateTable
CREATE TABLE "public_links" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "label" TEXT,
    "user_id" TEXT NOT NULL,
    "report_id" TEXT,
    "created_at" DATETIME NOT NULL,
    "expires_at" DATETIME,
    "last_used_at" DATETIME,
    CONSTRAINT "public_links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "public_links_report_id_fkey" FOREIGN KEY ("report_id") REFERENCES "agent_reports" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "public_links_hash_key" ON "public_links"("hash");

-- CreateIndex
CREATE INDEX "public_links_user_id_idx" ON "public_links"("user_id");

-- CreateIndex
CREATE INDEX "public_links_report_id_idx" ON "public_links"("report_id");

-- CreateIndex
CREATE INDEX "public_links_created_at_id_idx" ON "public_links"("created_at", "id");

