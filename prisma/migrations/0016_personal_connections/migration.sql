-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_connections" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent_name" TEXT,
    "user_id" TEXT NOT NULL,
    "client_id" TEXT NOT NULL,
    "files_only" BOOLEAN NOT NULL DEFAULT false,
    "created_at" DATETIME NOT NULL,
    "last_used_at" DATETIME,
    CONSTRAINT "connections_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "connections_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "connections_client_id_fkey" FOREIGN KEY ("client_id") REFERENCES "oauth_clients" ("clientId") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_connections" ("agent_name", "client_id", "created_at", "files_only", "id", "last_used_at", "user_id") SELECT "agent_name", "client_id", "created_at", "files_only", "id", "last_used_at", "user_id" FROM "connections";
DROP TABLE "connections";
ALTER TABLE "new_connections" RENAME TO "connections";
CREATE INDEX "connections_agent_name_idx" ON "connections"("agent_name");
CREATE INDEX "connections_user_id_idx" ON "connections"("user_id");
CREATE INDEX "connections_client_id_idx" ON "connections"("client_id");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

