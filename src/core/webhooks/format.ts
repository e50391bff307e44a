const CHAT_FORMATS = ["slack", "discord", "teams"] as const;
export type ChatFormat = (typeof CHAT_FORMATS)[number];

export const FORMATS = ["json", ...CHAT_FORMATS] as const;
export type Format = (typeof FORMATS)[number];

export function isChat(format: string): format is ChatFormat {
  return CHAT_FORMATS.some((each) => each === format);
}

const TEAMS_HOST =
  /\.(?:webhook\.office\.com|logic\.azure\.(?:com|us)|api\.powerplatform\.(?:com|us)|powerautomate\.com|flow\.microsoft\.com)$/;

/** The chat service that gave out a URL, if it is one that we know. */
export function serviceOf(text: string): ChatFormat | null {
  const { hostname = "", pathname = "" } = URL.parse(text.trim()) ?? {};
  if (/^hooks\.slack(?:-gov)?\.com$/.test(hostname) && pathname.startsWith("/services/")) return "slack";
  if (/(?:^|\.)discord(?:app)?\.com$/.test(hostname) && pathname.includes("/webhooks/")) return "discord";
  return TEAMS_HOST.test(hostname) ? "teams" : null;
}

/** A known service's URL decides the format. Only Microsoft's workflows take JSON too, if that is asked for. */
export function formatFor(url: string, asked?: Format): Format {
  const service = serviceOf(url);
  return service === "teams" && asked === "json" ? asked : (service ?? asked ?? "json");
}

export function destinationOf(sent: string, asked?: Format): { url: string; format: Format } {
  const url = new URL(sent);
  // With this ending Discord takes Slack's format, but not Slack's length.
  if (serviceOf(sent) === "discord") url.pathname = url.pathname.replace(/\/slack\/?$/, "");
  return { url: url.href, format: formatFor(sent, asked) };
}
