"use client";

import { Ellipsis } from "lucide-react";
import { type ReactNode, useState } from "react";
import { trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { Menu, MenuItem, MenuSeparator } from "@/ui/menu";
import { toastFailure } from "@/ui/toast-failure";
import { CancelledLinks } from "./cancelled-links";
import { DeactivateDialog } from "./deactivate-dialog";
import { OneTimeLink } from "./one-time-link";
import type { Person } from "./person";
import { ResetDialog } from "./reset-dialog";

type Question = "role" | "reset" | "unlink" | "deactivate";

export function PersonActions({ person, isMe }: { person: Person; isMe: boolean }): ReactNode {
  const { email, role, status } = person;
  const { people, client } = trpc.useUtils();
  const [asking, setAsking] = useState<Question>();
  const close = (): void => setAsking(undefined);
  // The person may have made agents, keys or links since the page was loaded.
  const ask = (question: Question): Promise<unknown> =>
    people.list.fetch(undefined, { staleTime: 0 }).then(() => setAsking(question), toastFailure);

  const outcome = {
    onSuccess: () => people.invalidate(),
    onError: toastFailure,
  };
  const invitation = trpc.people.resetLink.useMutation(outcome);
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
            <MenuItem onSelect={() => ask("role")}>{roleChange}</MenuItem>
            {status === "invited" ? (
              <MenuItem onSelect={() => invitation.mutate({ email })}>New invitation link</MenuItem>
            ) : (
              <MenuItem onSelect={() => ask("reset")}>Reset sign-in</MenuItem>
            )}
            {person.single_sign_on && (
              <MenuItem onSelect={() => ask("unlink")}>Unlink single sign-on</MenuItem>
            )}
            <MenuSeparator />
            <MenuItem danger onSelect={() => ask("deactivate")}>
              Deactivate
            </MenuItem>
          </>
        )}
      </Menu>
      {invitation.data && <OneTimeLink email={email} {...invitation.data} onDone={invitation.reset} />}
      {asking === "reset" && <ResetDialog email={email} onClose={close} />}
      {asking === "unlink" && (
        <ConfirmDialog
          open
          onOpenChange={close}
          title={`Unlink ${email}?`}
          description="They are signed out. The next account at the provider that proves this address gets all that is theirs, so unlink only if that is the same person."
          confirmLabel="Unlink"
          onConfirm={() => client.people.unlink.mutate({ email }).then(() => people.invalidate())}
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
        >
          <CancelledLinks emails={person.links_made_for} />
        </ConfirmDialog>
      )}
    </>
  );
}
