import { isJsonObject, type Json } from "@/core/json/value";
import { labelOf } from "@/core/values/label";
import { textOf } from "@/core/values/text";

/** The first part of an action, as the filter offers it. */
export const SUBJECTS = {
  user: "People",
  agent: "Agents",
  key: "Keys and connections",
  share: "Sharing",
  report: "Reports",
  series: "Series",
  webhook: "Webhooks",
  settings: "Settings",
  retention: "Retention sweeps",
};

const PHRASES = new Map(
  Object.entries({
    "user.add": "Added a person",
    "user.set_password": "Set a password",
    "user.change_password": "Changed their password",
    "user.reset_link": "Made a reset link",
    "user.change_role": "Changed a role",
    "user.deactivate": "Deactivated a person",
    "user.reactivate": "Reactivated a person",
    "user.link_sso": "Linked an account",
    "user.sign_out": "Signed out",
    "agent.create": "Added an agent",
    "agent.delete": "Deleted an agent",
    "agent.change_owner": "Changed an owner",
    "agent.read_fleet": "Changed what an agent reads",
    "key.create": "Made a key",
    "key.revoke": "Revoked a key",
    "key.connect": "Connected an app",
    "key.disconnect": "Disconnected an app",
    "share.add": "Shared an agent",
    "share.end": "Ended a share",
    "report.delete": "Deleted a report",
    "report.pin": "Pinned a report",
    "report.unpin": "Unpinned a report",
    "series.schedule": "Set a schedule",
    "series.add_rule": "Added a threshold",
    "series.remove_rule": "Removed a threshold",
    "series.dismiss": "Dismissed an item",
    "series.archive": "Archived a series",
    "series.restore": "Restored a series",
    "webhook.create": "Added a webhook",
    "webhook.update": "Changed a webhook",
    "webhook.delete": "Deleted a webhook",
    "settings.retention": "Changed retention",
    "retention.sweep": "Deleted old reports",
  }),
);

export const phraseOf = (action: string): string => PHRASES.get(action) ?? action;

function wordsOf(value: Json): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return textOf(value);
}

/** A report, a series and a webhook are logged under an id, so these details name them to a person. */
const NAMING = ["agent_name", "report_type", "host"];

export function describeEntry(target: string, detail: Json): { about: string; details: string } {
  const fields = Object.entries(isJsonObject(detail) ? detail : {}).filter(
    ([name, value]) => name !== "id" && wordsOf(value) !== "",
  );
  const naming = /^[\da-f-]{20,}$/.test(target) ? fields.filter(([name]) => NAMING.includes(name)) : [];
  return {
    about: naming.map(([, value]) => wordsOf(value)).join(" · ") || target,
    details: fields
      .filter((field) => !naming.includes(field))
      .map(
        ([name, value]) =>
          `${name === "read_fleet" ? "Reads other agents" : labelOf(name)}: ${wordsOf(value)}`,
      )
      .join(" · "),
  };
}
