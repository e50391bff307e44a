"use client";

import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Outputs, trpc } from "@/features/api/trpc";
import { HeldUpMail } from "@/features/mail/held-up";
import { Button } from "@/ui/button";
import { Section } from "@/ui/headings";
import { PendingState } from "@/ui/states";
import { Table, Th } from "@/ui/table";
import { InviteDialog } from "./invite-dialog";
import { PersonRow } from "./person-row";

export function People({ initial }: { initial?: Outputs["people"]["list"] }): ReactNode {
  const query = trpc.people.list.useQuery(undefined, { initialData: initial, staleTime: 0 });
  const [isInviting, setInviting] = useState(false);

  return (
    <Section
      title="People"
      description="Members see the agents that they own or that are shared with them. Admins see and manage everything."
      actions={
        <Button variant="primary" onClick={() => setInviting(true)}>
          <UserPlus />
          Invite
        </Button>
      }
    >
      <div className="mb-3 empty:hidden">
        <HeldUpMail />
      </div>
      {query.data ? (
        <Table label="People">
          <thead>
            <tr>
              <Th className="w-full">Person</Th>
              <Th>Role</Th>
              <Th end className="max-sm:hidden">
                Agents
              </Th>
              <Th>
                <span className="sr-only">Actions</span>
              </Th>
            </tr>
          </thead>
          <tbody>
            {query.data.people.map((person) => (
              <PersonRow key={person.id} person={person} />
            ))}
          </tbody>
        </Table>
      ) : (
        <PendingState query={query} />
      )}
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
    </Section>
  );
}
