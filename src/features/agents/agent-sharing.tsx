"use client";

import { type ReactNode, useId, useState } from "react";
import { EVERYONE } from "@/core/people";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Form } from "@/ui/form";
import { Section } from "@/ui/headings";
import { Select } from "@/ui/select";
import { TextField } from "@/ui/text-field";
import { toastFailure } from "@/ui/toast-failure";
import { Switch } from "@/ui/toggles";
import type { Agent } from "./agent";

const ROW = "flex min-h-11 items-center justify-between gap-3 px-4 py-1.5 text-sm";

export function AgentSharing({ agent }: { agent: Agent }): ReactNode {
  const { name, owner, shared_with, reply_shared_with } = agent;
  const { agents } = trpc.useUtils();
  const [typed, setTyped] = useState("");
  const [unconfirmed, setUnconfirmed] = useState<string>();

  const onSuccess = (): Promise<void> => agents.invalidate();

  const share = trpc.agents.share.useMutation({ onSuccess });
  const unshare = trpc.agents.unshare.useMutation({ onSuccess, onError: toastFailure });

  async function grant(email: string): Promise<void> {
    await share.mutateAsync({ name, email });
    if (email !== EVERYONE) setTyped("");
  }
  const rightOf = (email: string): ReactNode => (
    <Select
      label={`What ${email} can do`}
      hideLabel
      className="ml-auto w-28 shrink-0"
      value={String(reply_shared_with.includes(email))}
      onChange={({ target }) =>
        share.mutate({ name, email, can_reply: target.value === "true" }, { onError: toastFailure })
      }
    >
      <option value="false">Can read</option>
      <option value="true">Can reply</option>
    </Select>
  );
  function offer(email: string): void {
    if (agent.read_fleet) setUnconfirmed(email);
    else grant(email).catch(toastFailure);
  }

  return (
    <Section
      title="Sharing"
      description="Those you share with can read this agent's reports. Those who can reply may also answer it and leave it notes, which it takes as instructions. Admins can always do both."
    >
      <Card className="divide-y">
        <div className="p-4">
          <Switch
            label="Share with everyone"
            hint="All members, now and later."
            checked={shared_with.includes(EVERYONE)}
            onCheckedChange={(isOn) => (isOn ? offer(EVERYONE) : unshare.mutate({ name, email: EVERYONE }))}
          />
          {shared_with.includes(EVERYONE) && <div className="mt-2 flex">{rightOf(EVERYONE)}</div>}
        </div>
        <ul aria-label="People" className="divide-y">
          <li className={ROW}>
            <span className="truncate">{owner.email}</span>
            <span className="text-faint">Owner</span>
          </li>
          {shared_with
            .filter((email) => email !== EVERYONE)
            .map((email) => (
              <li key={email} className={ROW}>
                <span className="truncate">{email}</span>
                {rightOf(email)}
                <Button
                  variant="ghost"
                  size="sm"
                  className="-mr-2"
                  aria-label={`Stop sharing with ${email}`}
                  onClick={() => unshare.mutate({ name, email })}
                >
                  Remove
                </Button>
              </li>
            ))}
        </ul>
      </Card>
      <Form onSubmit={() => offer(typed)} className="mt-3 flex gap-2">
        <PersonField value={typed} onChange={setTyped} except={[owner.email, ...shared_with]} />
        <Button type="submit" busy={share.isPending}>
          Share
        </Button>
      </Form>
      {unconfirmed && (
        <ConfirmDialog
          open
          onOpenChange={() => setUnconfirmed(undefined)}
          title={`Share ${name} with ${unconfirmed}?`}
          description={`${name} reads the other agents that ${owner.name} can, so its reports may quote them. Whoever you share it with will see those quotes, even from agents that are not shared with them.`}
          confirmLabel="Share anyway"
          onConfirm={() => grant(unconfirmed)}
        />
      )}
    </Section>
  );
}

interface PersonFieldProps {
  value: string;
  onChange: (email: string) => void;
  except: string[];
}

function PersonField({ value, onChange, except }: PersonFieldProps): ReactNode {
  const suggestions = useId();
  const people = trpc.people.directory.useQuery().data?.people ?? [];
  return (
    <>
      <TextField
        label="Email of a person to share with"
        hideLabel
        type="email"
        placeholder="colleague@example.com"
        required
        autoComplete="off"
        list={suggestions}
        className="w-64"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={suggestions}>
        {people
          .filter(({ email }) => !except.includes(email))
          .map(({ name, email }) => (
            <option key={email} value={email} label={name} />
          ))}
      </datalist>
    </>
  );
}
