-- AlterTable
ALTER TABLE "accounts" ADD COLUMN     "suspended" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "connections" ADD COLUMN     "files_only" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "keys" ADD COLUMN     "files_only" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "first_report_id" TEXT COLLATE "C";

-- AlterTable
ALTER TABLE "links" ADD COLUMN     "signs_in" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "accounts" ADD COLUMN "by_link" BOOLEAN NOT NULL DEFAULT false;

-- 0.1.0 gave single sign-on thirty days, and could sign in the wrong person. Its sessions do not say how they began.
DELETE FROM "sessions" WHERE "user_id" IN (SELECT "user_id" FROM "accounts" WHERE "provider_id" = 'oidc');
