export const SKILL_NAME = "debrief-reports";

/** A paragraph for the agent's prompt: a model seldom calls a tool that nothing tells it to use. */
export function agentPrompt(agentName = "ops"): string {
  const namespace = agentName.replaceAll(".", "-");
  return [
    "When you finish a piece of work, file the result with Debrief's `report` tool. Your team reads these reports,",
    "not your transcript. Give it a title that states the finding, and put the result itself in `payload`: numbers as",
    "numbers, records as a list of objects, prose as markdown. For recurring work, keep the same `report_type` (such as",
    `\`${namespace}.daily_summary\`) and the same field names each time, so that Debrief can show what changed.`,
    "Set `status` to `warning` or `error` when a person should look, and file a report even when the work fails.",
    "If you need a decision, add a `question` to the report, and read the answer with `get_replies`.",
  ].join(" ");
}

/** The same advice as a `SKILL.md`, which a client loads when its description fits the task. */
export function reportingSkill(agentName?: string): string {
  return `---
name: ${SKILL_NAME}
description: How to report to your team through Debrief. Use it when you finish a scheduled or unattended task, or are asked to file a report.
---

# Reporting to Debrief

${agentPrompt(agentName)}
`;
}
