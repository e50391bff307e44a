-- AlterTable
ALTER TABLE "links" ADD COLUMN "delivery_id" TEXT;

-- CreateTable
CREATE TABLE "digests" (
    "user_id" TEXT NOT NULL PRIMARY KEY,
    "webhook_id" TEXT NOT NULL,
    "cron" TEXT NOT NULL,
    "timezone" TEXT NOT NULL,
    "next_at" DATETIME NOT NULL,
    "scheduled_at" DATETIME NOT NULL,
    "as_of" TEXT,
    "created_at" DATETIME NOT NULL,
    CONSTRAINT "digests_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "digests_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- AlterTable
ALTER TABLE "webhooks" ADD COLUMN "agent_names" TEXT;
ALTER TABLE "webhooks" ADD COLUMN "stopped_at" DATETIME;
ALTER TABLE "webhooks" ADD COLUMN "with_content" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "digests_webhook_id_idx" ON "digests"("webhook_id");

