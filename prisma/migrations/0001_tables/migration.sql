-- CreateTable
CREATE TABLE "users" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "email_verified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL DEFAULT 'member',
    "deactivated_at" DATETIME,
    "created_at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "ip_address" TEXT,
    "user_agent" TEXT,
    "expires_at" DATETIME NOT NULL,
    "created_at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" DATETIME NOT NULL,
    CONSTRAINT "sessions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "accounts" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "account_id" TEXT NOT NULL,
    "provider_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "password" TEXT,
    "access_token" TEXT,
    "refresh_token" TEXT,
    "id_token" TEXT,
    "access_token_expires_at" DATETIME,
    "refresh_token_expires_at" DATETIME,
    "scope" TEXT,
    "created_at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" DATETIME NOT NULL,
    CONSTRAINT "accounts_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "verifications" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expires_at" DATETIME NOT NULL,
    "created_at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "links" (
    "token_hash" TEXT NOT NULL PRIMARY KEY,
    "user_id" TEXT,
    "issued_by" TEXT,
    "expires_at" DATETIME NOT NULL,
    CONSTRAINT "links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "attempts" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "count" INTEGER NOT NULL,
    "expires_at" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "agents" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "uid" TEXT NOT NULL,
    "owner_id" TEXT NOT NULL,
    "read_fleet" BOOLEAN NOT NULL DEFAULT false,
    "shared_with_everyone" BOOLEAN NOT NULL DEFAULT false,
    "created_at" DATETIME NOT NULL,
    CONSTRAINT "agents_owner_id_fkey" FOREIGN KEY ("owner_id") REFERENCES "users" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "shares" (
    "agent_name" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,

    PRIMARY KEY ("agent_name", "user_id"),
    CONSTRAINT "shares_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "shares_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "keys" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "label" TEXT,
    "agent_name" TEXT,
    "user_id" TEXT NOT NULL,
    "read_only" BOOLEAN NOT NULL DEFAULT false,
    "created_at" DATETIME NOT NULL,
    "last_used_at" DATETIME,
    CONSTRAINT "keys_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "keys_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "connections" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent_name" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "client_id" TEXT NOT NULL,
    "created_at" DATETIME NOT NULL,
    "last_used_at" DATETIME,
    CONSTRAINT "connections_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "connections_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "connections_client_id_fkey" FOREIGN KEY ("client_id") REFERENCES "oauth_clients" ("clientId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "oauth_clients" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "clientSecret" TEXT,
    "clientDiscoveryId" TEXT,
    "disabled" BOOLEAN,
    "skipConsent" BOOLEAN,
    "enableEndSession" BOOLEAN,
    "subjectType" TEXT,
    "scopes" TEXT,
    "clientCredentialsScopes" TEXT,
    "userId" TEXT,
    "createdAt" DATETIME,
    "updatedAt" DATETIME,
    "name" TEXT,
    "uri" TEXT,
    "icon" TEXT,
    "contacts" TEXT,
    "tos" TEXT,
    "policy" TEXT,
    "softwareId" TEXT,
    "softwareVersion" TEXT,
    "softwareStatement" TEXT,
    "redirectUris" TEXT NOT NULL,
    "postLogoutRedirectUris" TEXT,
    "backchannelLogoutUri" TEXT,
    "backchannelLogoutSessionRequired" BOOLEAN,
    "tokenEndpointAuthMethod" TEXT,
    "applicationType" TEXT,
    "jwks" TEXT,
    "jwksUri" TEXT,
    "grantTypes" TEXT,
    "responseTypes" TEXT,
    "requirePKCE" BOOLEAN,
    "dpopBoundAccessTokens" BOOLEAN,
    "referenceId" TEXT,
    "metadata" TEXT
);

-- CreateTable
CREATE TABLE "oauth_resources" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "accessTokenTtl" INTEGER,
    "refreshTokenTtl" INTEGER,
    "signingAlgorithm" TEXT,
    "signingKeyId" TEXT,
    "allowedScopes" TEXT,
    "customClaims" TEXT,
    "dpopBoundAccessTokensRequired" BOOLEAN,
    "disabled" BOOLEAN,
    "createdAt" DATETIME,
    "updatedAt" DATETIME,
    "policyVersion" INTEGER,
    "metadata" TEXT
);

-- CreateTable
CREATE TABLE "oauth_client_resources" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "resourceId" TEXT NOT NULL,
    "metadata" TEXT,
    "createdAt" DATETIME,
    CONSTRAINT "oauth_client_resources_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "oauth_clients" ("clientId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "oauth_client_assertions" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "oauth_consents" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "clientId" TEXT NOT NULL,
    "userId" TEXT,
    "referenceId" TEXT,
    "resources" TEXT,
    "requestedUserInfoClaims" TEXT,
    "scopes" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "oauth_consents_referenceId_fkey" FOREIGN KEY ("referenceId") REFERENCES "connections" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "oauth_refresh_tokens" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "sessionId" TEXT,
    "userId" TEXT NOT NULL,
    "referenceId" TEXT,
    "authorizationCodeId" TEXT,
    "resources" TEXT,
    "requestedUserInfoClaims" TEXT,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "revoked" DATETIME,
    "rotatedAt" DATETIME,
    "rotationReplayResponse" TEXT,
    "rotationReplayExpiresAt" DATETIME,
    "authTime" DATETIME,
    "confirmation" TEXT,
    "scopes" TEXT NOT NULL,
    CONSTRAINT "oauth_refresh_tokens_referenceId_fkey" FOREIGN KEY ("referenceId") REFERENCES "connections" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "oauth_access_tokens" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "sessionId" TEXT,
    "userId" TEXT,
    "referenceId" TEXT,
    "authorizationCodeId" TEXT,
    "resources" TEXT,
    "requestedUserInfoClaims" TEXT,
    "refreshId" TEXT,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "revoked" DATETIME,
    "confirmation" TEXT,
    "scopes" TEXT NOT NULL,
    CONSTRAINT "oauth_access_tokens_referenceId_fkey" FOREIGN KEY ("referenceId") REFERENCES "connections" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "agent_reports" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "agent_name" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "report_type" TEXT NOT NULL,
    "namespace" TEXT NOT NULL,
    "subject" TEXT,
    "title" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "display_hint" TEXT,
    "schema_version" INTEGER NOT NULL,
    "period_start" TEXT,
    "period_end" TEXT,
    "created_at" DATETIME NOT NULL,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "size_bytes" INTEGER NOT NULL,
    "search_slices" INTEGER NOT NULL,
    "preview" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    CONSTRAINT "agent_reports_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "idempotency_keys" (
    "report_seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "agent_name" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "content_hash" TEXT NOT NULL,
    "receipt" TEXT NOT NULL,
    CONSTRAINT "idempotency_keys_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "search_backlog" (
    "report_seq" INTEGER NOT NULL,
    "slice" INTEGER NOT NULL,
    "terms" TEXT NOT NULL,

    PRIMARY KEY ("report_seq", "slice"),
    CONSTRAINT "search_backlog_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "series" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "agent_name" TEXT NOT NULL,
    "report_type" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "latest_seq" INTEGER,
    "latest_at" DATETIME,
    "latest_status" TEXT,
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "schedule" TEXT,
    "rules" TEXT,
    "expected_at" DATETIME,
    "due_at" DATETIME,
    "memory" TEXT NOT NULL,
    CONSTRAINT "series_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "series_points" (
    "report_seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "series_id" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "period" TEXT,
    "metrics" TEXT NOT NULL,
    CONSTRAINT "series_points_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports" ("seq") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "series_points_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "series_visits" (
    "user_id" TEXT NOT NULL,
    "series_id" TEXT NOT NULL,
    "seen_seq" INTEGER NOT NULL,

    PRIMARY KEY ("user_id", "series_id"),
    CONSTRAINT "series_visits_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "series_visits_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "attention_items" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "agent_name" TEXT NOT NULL,
    "report_type" TEXT NOT NULL,
    "subject" TEXT,
    "series_id" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "report_id" TEXT,
    "opened_at" DATETIME NOT NULL,
    "snoozed_until" DATETIME,
    "closed_at" DATETIME,
    "resolution" TEXT,
    CONSTRAINT "attention_items_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "attention_items_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "webhooks" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "user_id" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "attention_kinds" TEXT NOT NULL,
    "report_types" TEXT NOT NULL,
    "created_at" DATETIME NOT NULL,
    "busy_until" DATETIME NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "webhooks_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "webhook_id" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "agent_name" TEXT,
    "report_type" TEXT,
    "item_id" TEXT,
    "report_id" TEXT,
    "status" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "created_at" DATETIME NOT NULL,
    "next_attempt_at" DATETIME,
    "last_attempt_at" DATETIME,
    "last_result" TEXT,
    "body" TEXT NOT NULL,
    CONSTRAINT "webhook_deliveries_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "webhook_deliveries_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "audit_log" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "at" DATETIME NOT NULL,
    "actor" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "detail" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "store" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "retention_days" INTEGER NOT NULL,
    "last_sweep_at" DATETIME,
    "sweep_held_since" DATETIME,
    "clock_step_back_ms" REAL NOT NULL DEFAULT 0
);

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE UNIQUE INDEX "sessions_token_key" ON "sessions"("token");

-- CreateIndex
CREATE INDEX "sessions_user_id_idx" ON "sessions"("user_id");

-- CreateIndex
CREATE INDEX "accounts_user_id_idx" ON "accounts"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "accounts_provider_id_account_id_key" ON "accounts"("provider_id", "account_id");

-- CreateIndex
CREATE INDEX "verifications_identifier_idx" ON "verifications"("identifier");

-- CreateIndex
CREATE INDEX "links_user_id_idx" ON "links"("user_id");

-- CreateIndex
CREATE INDEX "agents_owner_id_idx" ON "agents"("owner_id");

-- CreateIndex
CREATE INDEX "shares_user_id_idx" ON "shares"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "keys_hash_key" ON "keys"("hash");

-- CreateIndex
CREATE INDEX "keys_agent_name_idx" ON "keys"("agent_name");

-- CreateIndex
CREATE INDEX "keys_user_id_idx" ON "keys"("user_id");

-- CreateIndex
CREATE INDEX "connections_agent_name_idx" ON "connections"("agent_name");

-- CreateIndex
CREATE INDEX "connections_user_id_idx" ON "connections"("user_id");

-- CreateIndex
CREATE INDEX "connections_client_id_idx" ON "connections"("client_id");

-- CreateIndex
CREATE UNIQUE INDEX "oauth_clients_clientId_key" ON "oauth_clients"("clientId");

-- CreateIndex
CREATE UNIQUE INDEX "oauth_resources_identifier_key" ON "oauth_resources"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "oauth_client_resources_clientId_resourceId_key" ON "oauth_client_resources"("clientId", "resourceId");

-- CreateIndex
CREATE INDEX "oauth_consents_referenceId_idx" ON "oauth_consents"("referenceId");

-- CreateIndex
CREATE UNIQUE INDEX "oauth_refresh_tokens_token_key" ON "oauth_refresh_tokens"("token");

-- CreateIndex
CREATE INDEX "oauth_refresh_tokens_referenceId_idx" ON "oauth_refresh_tokens"("referenceId");

-- CreateIndex
CREATE INDEX "oauth_refresh_tokens_authorizationCodeId_idx" ON "oauth_refresh_tokens"("authorizationCodeId");

-- CreateIndex
CREATE UNIQUE INDEX "oauth_access_tokens_token_key" ON "oauth_access_tokens"("token");

-- CreateIndex
CREATE INDEX "oauth_access_tokens_referenceId_idx" ON "oauth_access_tokens"("referenceId");

-- CreateIndex
CREATE UNIQUE INDEX "agent_reports_id_key" ON "agent_reports"("id");

-- CreateIndex
CREATE INDEX "agent_reports_agent_name_created_at_idx" ON "agent_reports"("agent_name", "created_at" DESC);

-- CreateIndex
CREATE INDEX "agent_reports_report_type_created_at_idx" ON "agent_reports"("report_type", "created_at" DESC);

-- CreateIndex
CREATE INDEX "agent_reports_created_at_idx" ON "agent_reports"("created_at");

-- CreateIndex
CREATE INDEX "agent_reports_agent_name_seq_idx" ON "agent_reports"("agent_name", "seq");

-- CreateIndex
CREATE INDEX "agent_reports_agent_name_namespace_seq_idx" ON "agent_reports"("agent_name", "namespace", "seq");

-- CreateIndex
CREATE INDEX "agent_reports_agent_name_status_seq_idx" ON "agent_reports"("agent_name", "status", "seq") WHERE status <> 'ok';

-- CreateIndex
CREATE INDEX "agent_reports_namespace_seq_idx" ON "agent_reports"("namespace", "seq");

-- CreateIndex
CREATE INDEX "agent_reports_report_type_seq_idx" ON "agent_reports"("report_type", "seq");

-- CreateIndex
CREATE INDEX "agent_reports_status_seq_idx" ON "agent_reports"("status", "seq") WHERE status <> 'ok';

-- CreateIndex
CREATE UNIQUE INDEX "idempotency_keys_agent_name_key_key" ON "idempotency_keys"("agent_name", "key");

-- CreateIndex
CREATE INDEX "series_report_type_idx" ON "series"("report_type");

-- CreateIndex
CREATE INDEX "series_due_at_idx" ON "series"("due_at");

-- CreateIndex
CREATE UNIQUE INDEX "series_agent_name_report_type_subject_key" ON "series"("agent_name", "report_type", "subject");

-- CreateIndex
CREATE INDEX "series_points_series_id_at_report_seq_idx" ON "series_points"("series_id", "at", "report_seq");

-- CreateIndex
CREATE INDEX "series_visits_series_id_idx" ON "series_visits"("series_id");

-- CreateIndex
CREATE UNIQUE INDEX "attention_items_id_key" ON "attention_items"("id");

-- CreateIndex
CREATE INDEX "attention_items_closed_at_seq_idx" ON "attention_items"("closed_at", "seq");

-- CreateIndex
CREATE INDEX "attention_items_agent_name_closed_at_seq_idx" ON "attention_items"("agent_name", "closed_at", "seq");

-- CreateIndex
CREATE INDEX "attention_items_series_id_closed_at_idx" ON "attention_items"("series_id", "closed_at");

-- CreateIndex
CREATE INDEX "attention_items_report_id_idx" ON "attention_items"("report_id");

-- CreateIndex
CREATE INDEX "webhooks_user_id_idx" ON "webhooks"("user_id");

-- CreateIndex
CREATE INDEX "webhook_deliveries_webhook_id_seq_idx" ON "webhook_deliveries"("webhook_id", "seq");

-- CreateIndex
CREATE INDEX "webhook_deliveries_webhook_id_next_attempt_at_idx" ON "webhook_deliveries"("webhook_id", "next_attempt_at");

-- CreateIndex
CREATE INDEX "webhook_deliveries_agent_name_idx" ON "webhook_deliveries"("agent_name");

-- CreateIndex
CREATE INDEX "webhook_deliveries_item_id_idx" ON "webhook_deliveries"("item_id");

-- CreateIndex
CREATE INDEX "webhook_deliveries_report_id_idx" ON "webhook_deliveries"("report_id");

-- CreateIndex
CREATE INDEX "audit_log_action_id_idx" ON "audit_log"("action", "id");
