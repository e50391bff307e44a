"use client";

import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Form } from "@/ui/form";
import { PageHeader } from "@/ui/headings";
import { TextField } from "@/ui/text-field";
import { Checkbox } from "@/ui/toggles";
import { ConnectAgent } from "./connect-agent";

interface AddAgentProps {
  title: string;
  /** Shown under the form, and so never while a key is on screen. */
  children?: ReactNode;
}

const tidyName = (typed: string): string => typed.trim().toLowerCase().replace(/\s+/g, "-");

/** Asks for a name, then shows the new agent's key until the person leaves. */
export function AddAgent({ title, children }: AddAgentProps): ReactNode {
  const { agents } = trpc.useUtils();
  const create = trpc.agents.create.useMutation({
    onSuccess: () => agents.invalidate(undefined, { refetchType: "none" }),
  });

  if (create.data) {
    const { name } = create.data;
    return (
      <>
        <PageHeader title={`Connect ${name}`} />
        <ConnectAgent agent={create.data} />
        <Button asChild className="ml-9">
          <Link href={`/agents/${name}`} prefetch={false}>
            Go to the agent's page
            <ArrowRight />
          </Link>
        </Button>
      </>
    );
  }

  return (
    <div className="mx-auto max-w-md space-y-6 sm:pt-[10vh]">
      <PageHeader
        title={title}
        description="Name it, and you get a key and set-up to paste. Its reports then arrive here, ready to read."
      />
      <Card className="p-5">
        <Form
          className="space-y-4"
          onSubmit={(field) =>
            create.mutate({ name: tidyName(field("name")), read_fleet: field("read_fleet") !== "" })
          }
        >
          <TextField
            label="Agent name"
            name="name"
            placeholder="prospector"
            hint="Its reports are filed under this name."
            error={create.error?.message}
            required
            autoFocus
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
          />
          <Checkbox
            name="read_fleet"
            label="Let it read other agents' reports"
            hint="For one that writes briefs. It reads the agents that you own or that are shared with you."
          />
          <Button type="submit" variant="primary" busy={create.isPending}>
            Create agent
          </Button>
        </Form>
      </Card>
      {children}
    </div>
  );
}
