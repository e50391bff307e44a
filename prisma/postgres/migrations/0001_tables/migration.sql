-- CreateTable
CREATE TABLE "users" (
    "id" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "email" TEXT COLLATE "C" NOT NULL,
    "email_verified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT COLLATE "C",
    "role" TEXT COLLATE "C" NOT NULL DEFAULT 'member',
    "deactivated_at" TIMESTAMP(3),
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" TEXT COLLATE "C" NOT NULL,
    "token" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C" NOT NULL,
    "ip_address" TEXT COLLATE "C",
    "user_agent" TEXT COLLATE "C",
    "expires_at" TIMESTAMP(3) NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "accounts" (
    "id" TEXT COLLATE "C" NOT NULL,
    "account_id" TEXT COLLATE "C" NOT NULL,
    "provider_id" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C" NOT NULL,
    "password" TEXT COLLATE "C",
    "access_token" TEXT COLLATE "C",
    "refresh_token" TEXT COLLATE "C",
    "id_token" TEXT COLLATE "C",
    "access_token_expires_at" TIMESTAMP(3),
    "refresh_token_expires_at" TIMESTAMP(3),
    "scope" TEXT COLLATE "C",
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "accounts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "verifications" (
    "id" TEXT COLLATE "C" NOT NULL,
    "identifier" TEXT COLLATE "C" NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,
    "expires_at" TIMESTAMP(3) NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updated_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "verifications_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "links" (
    "token_hash" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C",
    "issued_by" TEXT COLLATE "C",
    "expires_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "links_pkey" PRIMARY KEY ("token_hash")
);

-- CreateTable
CREATE TABLE "attempts" (
    "key" TEXT COLLATE "C" NOT NULL,
    "count" INTEGER NOT NULL,
    "expires_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "attempts_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "agents" (
    "name" TEXT COLLATE "C" NOT NULL,
    "uid" TEXT COLLATE "C" NOT NULL,
    "owner_id" TEXT COLLATE "C" NOT NULL,
    "read_fleet" BOOLEAN NOT NULL DEFAULT false,
    "shared_with_everyone" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "agents_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "shares" (
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "shares_pkey" PRIMARY KEY ("agent_name","user_id")
);

-- CreateTable
CREATE TABLE "keys" (
    "id" TEXT COLLATE "C" NOT NULL,
    "hash" TEXT COLLATE "C" NOT NULL,
    "prefix" TEXT COLLATE "C" NOT NULL,
    "label" TEXT COLLATE "C",
    "agent_name" TEXT COLLATE "C",
    "user_id" TEXT COLLATE "C" NOT NULL,
    "read_only" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMP(3) NOT NULL,
    "last_used_at" TIMESTAMP(3),

    CONSTRAINT "keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "connections" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C" NOT NULL,
    "client_id" TEXT COLLATE "C" NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL,
    "last_used_at" TIMESTAMP(3),

    CONSTRAINT "connections_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "oauth_clients" (
    "id" TEXT COLLATE "C" NOT NULL,
    "clientId" TEXT COLLATE "C" NOT NULL,
    "clientSecret" TEXT COLLATE "C",
    "clientDiscoveryId" TEXT COLLATE "C",
    "disabled" BOOLEAN,
    "skipConsent" BOOLEAN,
    "enableEndSession" BOOLEAN,
    "subjectType" TEXT COLLATE "C",
    "scopes" TEXT COLLATE "C",
    "clientCredentialsScopes" TEXT COLLATE "C",
    "userId" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3),
    "updatedAt" TIMESTAMP(3),
    "name" TEXT COLLATE "C",
    "uri" TEXT COLLATE "C",
    "icon" TEXT COLLATE "C",
    "contacts" TEXT COLLATE "C",
    "tos" TEXT COLLATE "C",
    "policy" TEXT COLLATE "C",
    "softwareId" TEXT COLLATE "C",
    "softwareVersion" TEXT COLLATE "C",
    "softwareStatement" TEXT COLLATE "C",
    "redirectUris" TEXT COLLATE "C" NOT NULL,
    "postLogoutRedirectUris" TEXT COLLATE "C",
    "backchannelLogoutUri" TEXT COLLATE "C",
    "backchannelLogoutSessionRequired" BOOLEAN,
    "tokenEndpointAuthMethod" TEXT COLLATE "C",
    "applicationType" TEXT COLLATE "C",
    "jwks" TEXT COLLATE "C",
    "jwksUri" TEXT COLLATE "C",
    "grantTypes" TEXT COLLATE "C",
    "responseTypes" TEXT COLLATE "C",
    "requirePKCE" BOOLEAN,
    "dpopBoundAccessTokens" BOOLEAN,
    "referenceId" TEXT COLLATE "C",
    "metadata" TEXT COLLATE "C",

    CONSTRAINT "oauth_clients_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "oauth_resources" (
    "id" TEXT COLLATE "C" NOT NULL,
    "identifier" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "accessTokenTtl" INTEGER,
    "refreshTokenTtl" INTEGER,
    "signingAlgorithm" TEXT COLLATE "C",
    "signingKeyId" TEXT COLLATE "C",
    "allowedScopes" TEXT COLLATE "C",
    "customClaims" TEXT COLLATE "C",
    "dpopBoundAccessTokensRequired" BOOLEAN,
    "disabled" BOOLEAN,
    "createdAt" TIMESTAMP(3),
    "updatedAt" TIMESTAMP(3),
    "policyVersion" INTEGER,
    "metadata" TEXT COLLATE "C",

    CONSTRAINT "oauth_resources_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "oauth_client_resources" (
    "id" TEXT COLLATE "C" NOT NULL,
    "clientId" TEXT COLLATE "C" NOT NULL,
    "resourceId" TEXT COLLATE "C" NOT NULL,
    "metadata" TEXT COLLATE "C",
    "createdAt" TIMESTAMP(3),

    CONSTRAINT "oauth_client_resources_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "oauth_client_assertions" (
    "id" TEXT COLLATE "C" NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "oauth_client_assertions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "oauth_consents" (
    "id" TEXT COLLATE "C" NOT NULL,
    "clientId" TEXT COLLATE "C" NOT NULL,
    "userId" TEXT COLLATE "C",
    "referenceId" TEXT COLLATE "C",
    "resources" TEXT COLLATE "C",
    "requestedUserInfoClaims" TEXT COLLATE "C",
    "scopes" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "oauth_consents_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "oauth_refresh_tokens" (
    "id" TEXT COLLATE "C" NOT NULL,
    "token" TEXT COLLATE "C" NOT NULL,
    "clientId" TEXT COLLATE "C" NOT NULL,
    "sessionId" TEXT COLLATE "C",
    "userId" TEXT COLLATE "C" NOT NULL,
    "referenceId" TEXT COLLATE "C",
    "authorizationCodeId" TEXT COLLATE "C",
    "resources" TEXT COLLATE "C",
    "requestedUserInfoClaims" TEXT COLLATE "C",
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "revoked" TIMESTAMP(3),
    "rotatedAt" TIMESTAMP(3),
    "rotationReplayResponse" TEXT COLLATE "C",
    "rotationReplayExpiresAt" TIMESTAMP(3),
    "authTime" TIMESTAMP(3),
    "confirmation" TEXT COLLATE "C",
    "scopes" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "oauth_refresh_tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "oauth_access_tokens" (
    "id" TEXT COLLATE "C" NOT NULL,
    "token" TEXT COLLATE "C" NOT NULL,
    "clientId" TEXT COLLATE "C" NOT NULL,
    "sessionId" TEXT COLLATE "C",
    "userId" TEXT COLLATE "C",
    "referenceId" TEXT COLLATE "C",
    "authorizationCodeId" TEXT COLLATE "C",
    "resources" TEXT COLLATE "C",
    "requestedUserInfoClaims" TEXT COLLATE "C",
    "refreshId" TEXT COLLATE "C",
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "revoked" TIMESTAMP(3),
    "confirmation" TEXT COLLATE "C",
    "scopes" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "oauth_access_tokens_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "agent_reports" (
    "seq" SERIAL NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C" NOT NULL,
    "report_type" TEXT COLLATE "C" NOT NULL,
    "namespace" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C",
    "title" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "display_hint" TEXT COLLATE "C",
    "schema_version" INTEGER NOT NULL,
    "period_start" TEXT COLLATE "C",
    "period_end" TEXT COLLATE "C",
    "created_at" TIMESTAMP(3) NOT NULL,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "size_bytes" INTEGER NOT NULL,
    "search_slices" INTEGER NOT NULL,
    "preview" TEXT COLLATE "C" NOT NULL,
    "payload" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "agent_reports_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "idempotency_keys" (
    "report_seq" INTEGER NOT NULL,
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "content_hash" TEXT COLLATE "C" NOT NULL,
    "receipt" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("report_seq")
);

-- CreateTable
CREATE TABLE "search_backlog" (
    "report_seq" INTEGER NOT NULL,
    "slice" INTEGER NOT NULL,
    "terms" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "search_backlog_pkey" PRIMARY KEY ("report_seq","slice")
);

-- CreateTable
CREATE TABLE "series" (
    "id" TEXT COLLATE "C" NOT NULL,
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "report_type" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C" NOT NULL,
    "latest_seq" INTEGER,
    "latest_at" TIMESTAMP(3),
    "latest_status" TEXT COLLATE "C",
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "schedule" TEXT COLLATE "C",
    "rules" TEXT COLLATE "C",
    "expected_at" TIMESTAMP(3),
    "due_at" TIMESTAMP(3),
    "memory" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "series_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "series_points" (
    "report_seq" INTEGER NOT NULL,
    "series_id" TEXT COLLATE "C" NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "period" TEXT COLLATE "C",
    "metrics" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "series_points_pkey" PRIMARY KEY ("report_seq")
);

-- CreateTable
CREATE TABLE "series_visits" (
    "user_id" TEXT COLLATE "C" NOT NULL,
    "series_id" TEXT COLLATE "C" NOT NULL,
    "seen_seq" INTEGER NOT NULL,

    CONSTRAINT "series_visits_pkey" PRIMARY KEY ("user_id","series_id")
);

-- CreateTable
CREATE TABLE "attention_items" (
    "seq" SERIAL NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "severity" TEXT COLLATE "C" NOT NULL,
    "agent_name" TEXT COLLATE "C" NOT NULL,
    "report_type" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C",
    "series_id" TEXT COLLATE "C" NOT NULL,
    "message" TEXT COLLATE "C" NOT NULL,
    "report_id" TEXT COLLATE "C",
    "opened_at" TIMESTAMP(3) NOT NULL,
    "snoozed_until" TIMESTAMP(3),
    "closed_at" TIMESTAMP(3),
    "resolution" TEXT COLLATE "C",

    CONSTRAINT "attention_items_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "webhooks" (
    "id" TEXT COLLATE "C" NOT NULL,
    "user_id" TEXT COLLATE "C" NOT NULL,
    "url" TEXT COLLATE "C" NOT NULL,
    "format" TEXT COLLATE "C" NOT NULL,
    "secret" TEXT COLLATE "C" NOT NULL,
    "attention_kinds" TEXT COLLATE "C" NOT NULL,
    "report_types" TEXT COLLATE "C" NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL,
    "busy_until" TIMESTAMP(3) NOT NULL,
    "failures" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "webhooks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "seq" SERIAL NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "webhook_id" TEXT COLLATE "C" NOT NULL,
    "event" TEXT COLLATE "C" NOT NULL,
    "agent_name" TEXT COLLATE "C",
    "report_type" TEXT COLLATE "C",
    "item_id" TEXT COLLATE "C",
    "report_id" TEXT COLLATE "C",
    "status" TEXT COLLATE "C" NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "created_at" TIMESTAMP(3) NOT NULL,
    "next_attempt_at" TIMESTAMP(3),
    "last_attempt_at" TIMESTAMP(3),
    "last_result" TEXT COLLATE "C",
    "body" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "audit_log" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "actor" TEXT COLLATE "C" NOT NULL,
    "action" TEXT COLLATE "C" NOT NULL,
    "target" TEXT COLLATE "C" NOT NULL,
    "detail" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "audit_log_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "store" (
    "id" INTEGER NOT NULL,
    "retention_days" INTEGER NOT NULL,
    "last_sweep_at" TIMESTAMP(3),
    "sweep_held_since" TIMESTAMP(3),
    "clock_step_back_ms" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "store_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "report_terms" (
    "seq" INTEGER NOT NULL,
    "terms" tsvector NOT NULL,

    CONSTRAINT "report_terms_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "report_slices" (
    "seq" INTEGER NOT NULL,
    "slice" INTEGER NOT NULL,
    "terms" tsvector NOT NULL,

    CONSTRAINT "report_slices_pkey" PRIMARY KEY ("seq","slice")
);

-- CreateTable
CREATE TABLE "rate_windows" (
    "key" TEXT COLLATE "C" NOT NULL,
    "drawn" BIGINT NOT NULL,
    "last_draw" BIGINT NOT NULL,
    "ends_at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "rate_windows_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "secret" (
    "id" INTEGER NOT NULL,
    "value" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "secret_pkey" PRIMARY KEY ("id")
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
CREATE INDEX "agent_reports_agent_name_status_seq_idx" ON "agent_reports"("agent_name", "status", "seq") WHERE (status <> 'ok');

-- CreateIndex
CREATE INDEX "agent_reports_namespace_seq_idx" ON "agent_reports"("namespace", "seq");

-- CreateIndex
CREATE INDEX "agent_reports_report_type_seq_idx" ON "agent_reports"("report_type", "seq");

-- CreateIndex
CREATE INDEX "agent_reports_status_seq_idx" ON "agent_reports"("status", "seq") WHERE (status <> 'ok');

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

-- CreateIndex
CREATE INDEX "report_terms_terms_idx" ON "report_terms" USING GIN ("terms");

-- CreateIndex
CREATE INDEX "report_slices_terms_idx" ON "report_slices" USING GIN ("terms");

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "links" ADD CONSTRAINT "links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "agents" ADD CONSTRAINT "agents_owner_id_fkey" FOREIGN KEY ("owner_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "shares" ADD CONSTRAINT "shares_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "shares" ADD CONSTRAINT "shares_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "keys" ADD CONSTRAINT "keys_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "keys" ADD CONSTRAINT "keys_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "connections" ADD CONSTRAINT "connections_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "connections" ADD CONSTRAINT "connections_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "connections" ADD CONSTRAINT "connections_client_id_fkey" FOREIGN KEY ("client_id") REFERENCES "oauth_clients"("clientId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "oauth_client_resources" ADD CONSTRAINT "oauth_client_resources_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "oauth_clients"("clientId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "oauth_consents" ADD CONSTRAINT "oauth_consents_referenceId_fkey" FOREIGN KEY ("referenceId") REFERENCES "connections"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "oauth_refresh_tokens" ADD CONSTRAINT "oauth_refresh_tokens_referenceId_fkey" FOREIGN KEY ("referenceId") REFERENCES "connections"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "oauth_access_tokens" ADD CONSTRAINT "oauth_access_tokens_referenceId_fkey" FOREIGN KEY ("referenceId") REFERENCES "connections"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "agent_reports" ADD CONSTRAINT "agent_reports_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "idempotency_keys" ADD CONSTRAINT "idempotency_keys_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports"("seq") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "search_backlog" ADD CONSTRAINT "search_backlog_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports"("seq") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "series" ADD CONSTRAINT "series_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "series_points" ADD CONSTRAINT "series_points_report_seq_fkey" FOREIGN KEY ("report_seq") REFERENCES "agent_reports"("seq") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "series_points" ADD CONSTRAINT "series_points_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "series_visits" ADD CONSTRAINT "series_visits_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "series_visits" ADD CONSTRAINT "series_visits_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attention_items" ADD CONSTRAINT "attention_items_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "attention_items" ADD CONSTRAINT "attention_items_series_id_fkey" FOREIGN KEY ("series_id") REFERENCES "series"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_webhook_id_fkey" FOREIGN KEY ("webhook_id") REFERENCES "webhooks"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_agent_name_fkey" FOREIGN KEY ("agent_name") REFERENCES "agents"("name") ON DELETE CASCADE ON UPDATE CASCADE;
