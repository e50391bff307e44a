import type { Settings } from "@/server/platform/settings";

/** Every connection gets both: it acts as its agent or person, and it can refresh. */
export const SCOPES = ["reports", "offline_access"] as const;
export const GRANT_TYPES = ["authorization_code", "refresh_token"] as const;
export const CLIENT_AUTH_METHODS = ["none", "client_secret_basic", "client_secret_post"] as const;

export const CONSENT_PAGE = "/connect";
export const RESOURCE_METADATA_PATH = "/.well-known/oauth-protected-resource/mcp";

export const resourceOf = ({ publicUrl }: Settings): string => `${publicUrl}/mcp`;

/** MCP allows OAuth only over HTTPS or on loopback. Anywhere else, agents use keys. */
export function offersOAuth({ publicUrl }: Settings): boolean {
  return /^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:|$))/.test(publicUrl);
}

/** The `WWW-Authenticate` header from which an MCP client learns how to connect. */
export function challengeOf(settings: Settings): string {
  return offersOAuth(settings)
    ? `Bearer resource_metadata="${settings.publicUrl}${RESOURCE_METADATA_PATH}"`
    : "Bearer";
}
