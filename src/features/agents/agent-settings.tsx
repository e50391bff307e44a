import type { ReactNode } from "react";
import type { Agent } from "./agent-page";
import { DeleteAgent } from "./delete-agent";

export function AgentSettings({ agent }: { agent: Agent }): ReactNode {
  return (
    <>
      <DeleteAgent agent={agent} />
    </>
  );
}
