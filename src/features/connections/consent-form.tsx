"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Outputs } from "@/features/api/trpc";
import { postAuth } from "@/features/sign-in/session";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { Segmented } from "@/ui/segmented";
import { Select } from "@/ui/select";
import { TextField } from "@/ui/text-field";

const NEW_AGENT = "";

const USES = [
  { value: "read", label: "Read as you" },
  { value: "report", label: "Report as an agent" },
] as const;

/** With neither, the person declines. */
interface Decision {
  agent?: { name: string; is_new: boolean };
  as_self?: true;
}

async function decide(decision: Decision): Promise<void> {
  const { url } = await postAuth<{ url: string }>("oauth2/consent", {
    oauth_query: location.search.slice(1),
    ...decision,
  });
  location.replace(url);
}

interface ConsentFormProps {
  request: Outputs["connections"]["request"];
  isAdmin: boolean;
  /** Where the browser goes next: the one thing about the app that it cannot make up. */
  destination: string;
}

export function ConsentForm({ request, isAdmin, destination }: ConsentFormProps): ReactNode {
  const { agents, connected_as } = request;
  const [lastTime] = connected_as;
  // Reading as the person is the wider access, so it is not preselected for someone who has an agent to pick.
  const [use, setUse] = useState<"read" | "report">(
    lastTime === null || agents.length === 0 ? "read" : "report",
  );
  const [picked, setPicked] = useState(
    (agents.find(({ name }) => name === lastTime) ?? agents[0])?.name ?? NEW_AGENT,
  );
  const { mutate, error, variables, isPending, isSuccess } = useMutation({ mutationFn: decide });
  const isLeaving = isPending || isSuccess;
  const is_new = picked === NEW_AGENT;

  return (
    <Form
      className="space-y-4"
      onSubmit={(field) =>
        mutate(
          use === "read"
            ? { as_self: true }
            : { agent: { name: is_new ? field("name").trim() : picked, is_new } },
        )
      }
    >
      <div className="space-y-2">
        <div className="grid *:*:flex-1 *:*:justify-center">
          <Segmented label="What it may do" value={use} options={USES} onChange={setUse} />
        </div>
        <p className="text-sm text-muted">
          {use === "read"
            ? "Ask it what your agents did. It reads the reports that you can, and cannot file, answer or change anything."
            : "It files reports as one of your agents, and reads that agent's reports."}
        </p>
      </div>
      {use === "read" && isAdmin && (
        <Notice tone="warning">You are an admin, so it will read every agent&apos;s reports.</Notice>
      )}
      {use === "report" && <AgentChoice agents={agents} picked={picked} onPick={setPicked} />}
      {connected_as.includes(use === "read" ? null : picked) && (
        <p className="text-sm text-muted">
          You have connected it this way before. This replaces that connection.
        </p>
      )}
      <p className="text-sm text-muted">
        Access goes to <strong className="font-medium wrap-anywhere text-ink">{destination}</strong>. Go on
        only if you started this, and trust that address.
      </p>
      {error && <Notice tone="danger">{error.message}</Notice>}
      <div className="grid grid-cols-2 gap-2">
        <Button size="lg" disabled={isLeaving} onClick={() => mutate({})}>
          Decline
        </Button>
        <Button
          type="submit"
          variant="primary"
          size="lg"
          disabled={isLeaving}
          busy={isLeaving && Boolean(variables?.agent ?? variables?.as_self)}
        >
          Connect
        </Button>
      </div>
    </Form>
  );
}

interface AgentChoiceProps {
  agents: ConsentFormProps["request"]["agents"];
  picked: string;
  onPick: (name: string) => void;
}

function AgentChoice({ agents, picked, onPick }: AgentChoiceProps): ReactNode {
  const readsFleet = agents.find(({ name }) => name === picked)?.read_fleet;
  return (
    <>
      {agents.length > 0 && (
        <Select label="Report as" value={picked} onChange={({ target }) => onPick(target.value)}>
          {agents.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
          <option value={NEW_AGENT}>A new agent…</option>
        </Select>
      )}
      {picked === NEW_AGENT && (
        <TextField
          label="Name of the new agent"
          name="name"
          required
          maxLength={64}
          autoComplete="off"
          autoCapitalize="none"
          placeholder="research-assistant"
        />
      )}
      {readsFleet && <Notice tone="warning">{picked} reads your other agents, so this app will too.</Notice>}
    </>
  );
}
