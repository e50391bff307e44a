"use client";

import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useMe } from "@/features/shell/me";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Menu, MenuItem, MenuSeparator } from "@/ui/menu";
import { Td } from "@/ui/table";
import { DeactivateDialog } from "./deactivate-dialog";
import { OneTimeLink } from "./one-time-link";

export type Person = Outputs["people"]["list"]["people"][number];

export function PersonRow({ person }: { person: Person }): ReactNode {
  const isMe = useMe().id === person.id;
  return (
    <tr>
      <Td>
        <div className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
          {person.name}
          {isMe && <span className="font-normal text-faint">you</span>}
          <Standing person={person} />
        </div>
        <div className="wrap-anywhere text-muted">{person.email}</div>
      </Td>
      <Td className="text-muted sm:pr-10">{person.role === "admin" ? "Admin" : "Member"}</Td>
      <Td end className="text-muted max-sm:hidden">
        {person.agent_count}
      </Td>
      <Td end>
        <PersonActions person={person} isMe={isMe} />
      </Td>
    </tr>
  );
}

function Standing({ person: { status, link_expires_at } }: { person: Person }): ReactNode {
  if (status === "deactivated") return <Badge>Deactivated</Badge>;
  if (status === "active") return null;
  return link_expires_at ? <Badge tone="accent">Invited</Badge> : <Badge tone="warning">Link expired</Badge>;
}

function PersonActions({ person, isMe }: { person: Person; isMe: boolean }): ReactNode {
  const { email, role, status } = person;
  const { people, client } = trpc.useUtils();
  const [asking, setAsking] = useState<"role" | "deactivate">();
  const close = (): void => setAsking(undefined);

  const outcome = {
    onSuccess: () => people.invalidate(),
    onError: ({ message }: { message: string }) => toast.error(message),
  };
  const resetLink = trpc.people.resetLink.useMutation(outcome);
  const reactivate = trpc.people.reactivate.useMutation(outcome);
  const isAdmin = role === "admin";
  const roleChange = isAdmin ? "Make member" : "Make admin";

  async function changeRole(): Promise<void> {
    await client.people.setRole.mutate({ email, role: isAdmin ? "member" : "admin" });
    await people.invalidate();
  }

  return (
    <>
      <Menu
        trigger={
          <Button variant="ghost" size="icon" aria-label={`Actions for ${email}`}>
            <Ellipsis />
          </Button>
        }
      >
        {status === "deactivated" ? (
          <MenuItem onSelect={() => reactivate.mutate({ email })}>Reactivate</MenuItem>
        ) : (
          <>
            <MenuItem onSelect={() => setAsking("role")}>{roleChange}</MenuItem>
            <MenuItem onSelect={() => resetLink.mutate({ email })}>
              {status === "invited" ? "New invitation link" : "Password reset link"}
            </MenuItem>
            <MenuSeparator />
            <MenuItem danger onSelect={() => setAsking("deactivate")}>
              Deactivate
            </MenuItem>
          </>
        )}
      </Menu>
      {resetLink.data && (
        <OneTimeLink
          email={email}
          url={resetLink.data.url}
          isReset={status !== "invited"}
          onDone={resetLink.reset}
        />
      )}
      {asking === "deactivate" && <DeactivateDialog person={person} onClose={close} />}
      {asking === "role" && (
        <ConfirmDialog
          open
          onOpenChange={close}
          title={`Make ${isMe ? "yourself" : email} ${isAdmin ? "a member" : "an admin"}?`}
          description={
            isAdmin
              ? "A member sees only the agents that they own or that are shared with them, and cannot open this page."
              : "An admin reads and manages every agent, and can add and deactivate people."
          }
          confirmLabel={roleChange}
          onConfirm={changeRole}
        />
      )}
    </>
  );
}
