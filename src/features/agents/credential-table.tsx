import type { ReactNode } from "react";
import { Table, Th } from "@/ui/table";

interface CredentialTableProps {
  label: string;
  /** The first column's heading. */
  kind: string;
  children: ReactNode;
}

/** The frame that keys and connected apps share. */
export function CredentialTable({ label, kind, children }: CredentialTableProps): ReactNode {
  return (
    <Table label={label}>
      <thead>
        <tr>
          <Th className="w-2/5">{kind}</Th>
          <Th className="w-1/5 max-sm:hidden">Added</Th>
          <Th>Last used</Th>
          <Th>
            <span className="sr-only">Actions</span>
          </Th>
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </Table>
  );
}
