import { actionType } from "@/core/audit-actions";
import { isJsonObject, type Json } from "@/core/json/value";
import { labelOf } from "@/core/values/label";
import { textOf } from "@/core/values/text";

/** The first part of an action, as the filter offers it. */
export const SUBJECTS = {
  user: "People",
  agent: "Agents",
  key: "Keys and connections",
  share: "Sharing",
  link: "Public links",
  report: "Reports",
  series: "Series",
  webhook: "Webhooks",
  settings: "Settings",
  retention: "Retention sweeps",
};

export const phraseOf = (action: string): string => actionType(action).phrase;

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
