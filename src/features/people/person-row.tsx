"use client";

import { type ReactNode } from "react";
import { useMe } from "@/features/shell/me";
import { Badge } from "@/ui/badge";
import { Td } from "@/ui/table";
import type { Person } from "./person";
import { PersonActions } from "./person-actions";

export function PersonRow({ person }: { person: Person }): ReactNode {
  const isMe = useMe().id === person.id;
  return (
    <tr>
      <Td>
        <div className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
          {person.name}
          {isMe && <span className="font-normal text-faint">you</span>}
          <AccountStatus person={person} />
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

function AccountStatus({ person: { status, link_expires_at } }: { person: Person }): ReactNode {
  if (status === "deactivated") return <Badge>Deactivated</Badge>;
  if (status === "active") return null;
  return link_expires_at ? <Badge tone="accent">Invited</Badge> : <Badge tone="warning">Link expired</Badge>;
}
