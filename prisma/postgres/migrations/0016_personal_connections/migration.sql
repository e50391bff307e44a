-- AlterTable
ALTER TABLE "connections" ALTER COLUMN "agent_name" DROP NOT NULL;

