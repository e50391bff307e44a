"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Outputs } from "@/features/api/trpc";
import { postAuth } from "@/features/sign-in/session";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { Select } from "@/ui/select";
import { TextField } from "@/ui/text-field";

const NEW_AGENT = "";

/** Null declines. */
async function decide(agent: { name: string; is_new: boolean } | null): Promise<void> {
  const { url } = await postAuth<{ url: string }>("oauth2/consent", {
    oauth_query: location.search.slice(1),
    agent,
  });
  location.replace(url);
}

interface ConsentFormProps {
  agents: Outputs["connections"]["request"]["agents"];
  /** Where the browser goes next: the one thing about the app that it cannot make up. */
  destination: string;
}

export function ConsentForm({ agents, destination }: ConsentFormProps): ReactNode {
  const [picked, setPicked] = useState(agents[0]?.name ?? NEW_AGENT);
  const { mutate, error, variables, isPending, isSuccess } = useMutation({ mutationFn: decide });
  const isLeaving = isPending || isSuccess;
  const is_new = picked === NEW_AGENT;
  const readsFleet = agents.find(({ name }) => name === picked)?.read_fleet;

  return (
    <Form
      className="space-y-4"
      onSubmit={(field) => mutate({ name: is_new ? field("name").trim() : picked, is_new })}
    >
      {agents.length > 0 && (
        <Select label="Report as" value={picked} onChange={({ target }) => setPicked(target.value)}>
          {agents.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
          <option value={NEW_AGENT}>A new agent…</option>
        </Select>
      )}
      {is_new && (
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
      <p className="text-sm text-muted">
        Access goes to <strong className="font-medium wrap-anywhere text-ink">{destination}</strong>. Go on
        only if you started this, and trust that address.
      </p>
      {error && <Notice tone="danger">{error.message}</Notice>}
      <div className="grid grid-cols-2 gap-2">
        <Button size="lg" disabled={isLeaving} onClick={() => mutate(null)}>
          Decline
        </Button>
        <Button
          type="submit"
          variant="primary"
          size="lg"
          disabled={isLeaving}
          busy={isLeaving && variables !== null}
        >
          Connect
        </Button>
      </div>
    </Form>
  );
}
