import type { ReactNode } from "react";
import { AdminOnly } from "@/features/settings/admin-only";

export default function AdminLayout({ children }: { children: ReactNode }): ReactNode {
  return <AdminOnly>{children}</AdminOnly>;
}
