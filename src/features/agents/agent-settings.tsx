import type { ReactNode } from "react";
import type { Agent } from "./agent";
import { ChangeOwner } from "./change-owner";
import { DeleteAgent } from "./delete-agent";
import { ReadFleet } from "./read-fleet";

export function AgentSettings({ agent }: { agent: Agent }): ReactNode {
  return (
    <>
      <ReadFleet agent={agent} />
      <ChangeOwner agent={agent} />
      <DeleteAgent agent={agent} />
    </>
  );
}
