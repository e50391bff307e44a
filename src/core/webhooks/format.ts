const CHAT_FORMATS = ["slack", "discord", "teams"] as const;
export type ChatFormat = (typeof CHAT_FORMATS)[number];

export const FORMATS = ["json", ...CHAT_FORMATS] as const;
export type Format = (typeof FORMATS)[number];

export function isChat(format: string): format is ChatFormat {
  return CHAT_FORMATS.some((each) => each === format);
}

/** A Teams workflow has such a host, but so has any Logic App or Power Automate flow. */
const WORKFLOW_HOST =
  /\.(?:logic\.azure\.(?:com|us)|api\.powerplatform\.(?:com|us)|powerautomate\.com|flow\.microsoft\.com)$/;

/** The chat service that gave out a URL, where that is certain. */
function serviceOf(text: string): ChatFormat | null {
  const { hostname = "", pathname = "" } = URL.parse(text.trim()) ?? {};
  if (/^hooks\.slack(?:-gov)?\.com$/.test(hostname) && pathname.startsWith("/services/")) return "slack";
  if (/(?:^|\.)discord(?:app)?\.com$/.test(hostname) && pathname.includes("/webhooks/")) return "discord";
  return hostname.endsWith(".webhook.office.com") ? "teams" : null;
}

/** For a form, where the person sees the guess and can change it. */
export function likelyFormat(url: string): ChatFormat | null {
  return WORKFLOW_HOST.test(URL.parse(url.trim())?.hostname ?? "") ? "teams" : serviceOf(url);
}

/** A chat's own URL decides the format, since it takes no other. */
export function destinationOf(sent: string, asked?: Format): { url: string; format: Format } {
  const url = new URL(sent);
  // With this ending Discord takes Slack's format, but not Slack's length.
  if (serviceOf(sent) === "discord") url.pathname = url.pathname.replace(/\/slack\/?$/, "");
  return { url: url.href, format: serviceOf(sent) ?? asked ?? "json" };
}
