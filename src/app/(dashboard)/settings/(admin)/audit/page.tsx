import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AuditLog } from "@/features/audit/audit-log";

export const metadata: Metadata = { title: "Audit log" };

export default function AuditPage(): ReactNode {
  return <AuditLog />;
}
