"use client";

import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Menu, MenuItem, MenuSeparator } from "@/ui/menu";
import { toastFailure } from "@/ui/toast-failure";
import { DeactivateDialog } from "./deactivate-dialog";
import { OneTimeLink } from "./one-time-link";
import type { Person } from "./person-row";

export function PersonActions({ person, isMe }: { person: Person; isMe: boolean }): ReactNode {
  const { email, role, status } = person;
  const { people, client } = trpc.useUtils();
  const [asking, setAsking] = useState<"role" | "deactivate">();
  const close = (): void => setAsking(undefined);

  const outcome = {
    onSuccess: () => people.invalidate(),
    onError: toastFailure,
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
