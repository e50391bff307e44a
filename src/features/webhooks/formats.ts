import type { Format } from "@/core/webhooks/format";

export const FORMAT_WORDS: Record<Format, { label: string; example: string; hint: string }> = {
  slack: {
    label: "Slack",
    example: "https://hooks.slack.com/services/…",
    hint: "The address of a Slack incoming webhook.",
  },
  discord: {
    label: "Discord",
    example: "https://discord.com/api/webhooks/…",
    hint: "Copy it from the channel's settings, under Integrations.",
  },
  teams: {
    label: "Teams",
    example: "https://….api.powerplatform.com/…",
    hint: "Copy it from a workflow that posts webhook alerts to a channel.",
  },
  json: {
    label: "Signed JSON",
    example: "https://example.com/debrief",
    hint: "Gets a POST signed as Standard Webhooks describes.",
  },
};
