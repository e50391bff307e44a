-- AlterTable
ALTER TABLE "links" ADD COLUMN     "delivery_id" TEXT COLLATE "C";

-- AlterTable
ALTER TABLE "webhooks" ADD COLUMN     "agent_names" TEXT COLLATE "C",
ADD COLUMN     "stopped_at" TIMESTAMP(3),
ADD COLUMN     "with_content" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "digests" (
    "user_id" TEXT COLLATE "C" NOT NULL,
    "webhook_id" TEXT COLLATE "C" NOT NULL,
    "cron" TEXT COLLATE "C" NOT NULL,
    "timezone" TEXT COLLATE "C" NOT NULL,
    "next_at" TIMESTAMP(3) NOT NULL,
    "scheduled_at" TIMESTAMP(3) NOT NULL,
    "as_of" TEXT COLLATE "C",
    "created_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "digests_pkey" PRIMARY KEY ("user_id")
);

-- CreateIndex
CREATE INDEX "digests_webhook_id_idx" ON "digests"("webhook_id");

-- AddForeignKey
ALTER TABLE "digests" ADD CONSTRAINT "digests_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "digests" ADD CONSTRAINT "digests_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

