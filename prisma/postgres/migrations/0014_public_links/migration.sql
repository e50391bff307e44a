-- AlterTable
ALTER TABLE "store" ADD COLUMN     "public_links_off_at" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "public_links" (
    "id" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "label" TEXT COLLATE "C",
    "user_id" TEXT COLLATE "C" NOT NULL,
    "report_id" TEXT COLLATE "C",
    "created_at" TIMESTAMP(3) NOT NULL,
    "expires_at" TIMESTAMP(3),
    "last_used_at" TIMESTAMP(3),

    CONSTRAINT "public_links_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "public_links_hash_key" ON "public_links"("hash");

-- CreateIndex
CREATE INDEX "public_links_user_id_idx" ON "public_links"("user_id");

-- CreateIndex
CREATE INDEX "public_links_report_id_idx" ON "public_links"("report_id");

-- CreateIndex
CREATE INDEX "public_links_created_at_id_idx" ON "public_links"("created_at", "id");

-- AddForeignKey
ALTER TABLE "public_links" ADD CONSTRAINT "public_links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "public_links" ADD CONSTRAINT "public_links_report_id_fkey" FOREIGN KEY ("report_id") REFERENCES "agent_reports"("id") ON DELETE CASCADE ON UPDATE CASCADE;

