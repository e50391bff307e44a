"use client";

import type { ReactNode } from "react";
import { agentPrompt, reportingSkill } from "@/core/connect/prompt";
import { connectionSnippets, type Instructions } from "@/core/connect/snippets";
import { useMe } from "@/features/shell/me";
import { CodeSnippet } from "@/ui/code-snippet";
import { Tabs } from "@/ui/tabs";
import { FirstReport } from "./first-report";
import type { NewKey } from "./new-key";
import { Step, Steps } from "./step";

/** Everything that an agent needs to start filing with a key that was just made. */
export function ConnectAgent({ agent }: { agent: NewKey }): ReactNode {
  const tabs = connectionSnippets({ url: useMe().public_url, key: agent.key }).map((snippet) => ({
    value: snippet.id,
    label: snippet.client,
    content: (
      <div className="-mt-1.5 space-y-2">
        <SetUp {...snippet} label={`set-up for ${snippet.client}`} />
        {snippet.alternative && (
          <details className="space-y-2">
            <summary className="w-fit cursor-pointer text-sm text-muted hover:text-ink">
              {snippet.alternative.label}
            </summary>
            <SetUp {...snippet.alternative} label="other set-up" />
          </details>
        )}
      </div>
    ),
  }));
  const skillUrl = `data:text/markdown;charset=utf-8,${encodeURIComponent(reportingSkill(agent.name))}`;

  return (
    <Steps>
      <Step title="Copy its key" description="You see it only this once. If you lose it, make another.">
        <CodeSnippet code={agent.key} label="key" wrap />
      </Step>
      <Step title="Connect it">
        <Tabs label="Client" tabs={tabs} className="-mt-2" />
      </Step>
      <Step
        title="Tell it when to report"
        description={
          <>
            Add this paragraph to the agent's prompt, or give it the same advice as a{" "}
            <a className="link" download="SKILL.md" href={skillUrl}>
              SKILL.md
            </a>
            . The one-step set-up for Claude Code does both.
          </>
        }
      >
        <CodeSnippet code={agentPrompt(agent.name)} label="prompt" wrap />
      </Step>
      <Step title="Run it">
        <FirstReport agent={agent} />
      </Step>
    </Steps>
  );
}

function SetUp({ instruction, code, label }: Instructions & { label: string }): ReactNode {
  return (
    <>
      <p className="text-sm text-muted">{instruction}</p>
      <CodeSnippet code={code} label={label} wrap />
    </>
  );
}
