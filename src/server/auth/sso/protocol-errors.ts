import {
  AuthorizationResponseError,
  ClientError,
  ResponseBodyError,
  WWWAuthenticateChallengeError,
} from "openid-client";
import type { SsoFailure } from "@/core/sign-in";
import { SsoRefusal } from "./refusal";

/** The errors of RFC 6749 that have a cause of their own. */
const OAUTH_ERRORS = new Map<string, SsoFailure>([
  ["access_denied", "access_denied"],
  ["invalid_client", "client_refused"],
  ["unauthorized_client", "client_refused"],
  ["invalid_grant", "expired"],
  ["server_error", "provider_unreachable"],
  ["temporarily_unavailable", "provider_unreachable"],
]);

function isOutage(error: Error): boolean {
  if (error.cause instanceof Response) return error.cause.status >= 500 || error.cause.status === 429;
  // A TypeError is how fetch reports a connection that failed.
  return error instanceof TypeError || (error instanceof ClientError && error.code === "OAUTH_TIMEOUT");
}

/** Names the cause of a failed exchange with the provider. `otherwise` is for an answer that made no sense. */
export function refusalOfProtocol(error: Error, otherwise: SsoFailure): SsoRefusal {
  if (error instanceof AuthorizationResponseError || error instanceof ResponseBodyError) {
    const detail = `${error.error}: ${error.error_description ?? "no description"}`.slice(0, 500);
    return new SsoRefusal(OAUTH_ERRORS.get(error.error) ?? "request_refused", detail);
  }
  const detail = error.cause instanceof Error ? error.cause.message : error.message;
  if (error instanceof WWWAuthenticateChallengeError) {
    const isOfClient = error.cause.some(({ scheme }) => scheme === "basic");
    return new SsoRefusal(isOfClient ? "client_refused" : "request_refused", detail);
  }
  return new SsoRefusal(isOutage(error) ? "provider_unreachable" : otherwise, detail);
}
