/** Why single sign-on failed. An address carries the code and never the sentence, so that no link can put words on a page. */
export const SSO_FAILURES = {
  not_invited: "That account is not invited here. Ask an admin to invite you.",
  unverified:
    "The provider has not verified your address. Ask an admin for a link, which lets you in without that.",
  personal_account:
    "That is a personal account, which your company does not manage. Use your work account, or ask an admin for a link.",
  email_not_found:
    "The provider did not give your email address. Ask an admin for a link, which lets you in without one.",
  address_taken:
    "Your address is linked to a different account at the provider. If that one was yours, ask an admin to unlink it.",
  address_mismatch: "This link is for another address than the one that you signed in with at the provider.",
  identity_taken: "That account at the provider already belongs to someone else here.",
  suspended:
    "Single sign-on is suspended for you, because someone else may have got in. Ask an admin for a reset link.",
  deactivated: "This account was deactivated. Ask an admin to reactivate it.",
  no_admin: "This server has no admin yet. Use the link that it printed at start.",
  access_denied: "The provider did not let you in.",
  expired: "That sign-in took too long, or began in another browser or tab. Try again.",
  provider_unreachable: "The provider is down, or this server cannot reach it. Try again later.",
  wrong_issuer:
    "There is no OpenID provider at the address that this server has. An admin should check DEBRIEF_OIDC_ISSUER.",
  client_refused: "The provider refused this server. An admin should check its client id and secret.",
  request_refused: "The provider refused the request. An admin can find its reason in the server's log.",
  invalid_answer:
    "The provider's answer could not be verified. An admin can find the reason in the server's log.",
} as const;
export type SsoFailure = keyof typeof SSO_FAILURES;

/** What can read in a person's name. */
export const ACCESS_KINDS = {
  browser: "Signed-in browser",
  single_sign_on: "Single sign-on",
  personal_key: "Personal key",
  agent_key: "Agent key",
  connector: "Connector",
  webhook: "Webhook",
  mail: "Alerts and reports by mail",
  digest: "Digest",
  link: "One-time link",
  report_link: "Link to a report",
  wall_link: "Link to a wall",
} as const;
export type AccessKind = keyof typeof ACCESS_KINDS;
