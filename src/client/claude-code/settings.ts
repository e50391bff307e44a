import { dirname } from "node:path";
import { shellWord } from "@/core/connect/shell";

const HOOK_COMMAND = "claude-code-hook";
const ALLOW_TOOLS = "mcp__debrief";
/** Without this, Claude Code gives a hook little over a second at the end of a run. */
const TIMEOUT_SECONDS = 45;

/** The events that the hook hears, with what each must match. */
const EVENTS = {
  SessionStart: undefined,
  PostToolUse: "mcp__debrief__report",
  Stop: undefined,
  SessionEnd: undefined,
};
export type HookEventName = keyof typeof EVENTS;

interface HookGroup {
  matcher?: string;
  hooks?: { type: string; command?: string; timeout?: number }[];
}

/** The parts of Claude Code's settings that the set-up changes. It keeps all others. */
export interface Settings {
  permissions?: { allow?: string[] };
  hooks?: Record<string, HookGroup[]>;
}

export function withDebrief(before: Settings, script: string, projectId: string): Settings {
  const { permissions, hooks = {}, ...rest } = withoutDebrief(before);
  // Cron's PATH may not have Node, and this Node's own path may not outlast an upgrade. One of the two will work.
  const node = `PATH=${shellWord(dirname(process.execPath))}:"$PATH" node`;
  const command = `${node} ${shellWord(script)} ${HOOK_COMMAND} ${projectId}`;
  for (const [event, matcher] of Object.entries(EVENTS)) {
    const group = { matcher, hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS }] };
    hooks[event] = [...(hooks[event] ?? []), group];
  }
  const allow = [...(permissions?.allow ?? []), ALLOW_TOOLS];
  return { ...rest, permissions: { ...permissions, allow }, hooks };
}

export function withoutDebrief(before: Settings): Settings {
  const allow = before.permissions?.allow?.filter((rule) => rule !== ALLOW_TOOLS);
  const events = Object.entries(before.hooks ?? {})
    .map(([event, groups]) => [event, groups.flatMap(withoutOwnHook)] as const)
    .filter(([, groups]) => groups.length > 0);
  return {
    ...before,
    permissions: before.permissions && { ...before.permissions, allow },
    hooks: events.length > 0 ? Object.fromEntries(events) : undefined,
  };
}

function withoutOwnHook(group: HookGroup): HookGroup[] {
  const hooks = group.hooks?.filter(({ command }) => !command?.includes(` ${HOOK_COMMAND} `));
  return hooks?.length === 0 ? [] : [{ ...group, hooks }];
}
