import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { LiveProvider } from "@/features/live/provider";
import { MeProvider } from "@/features/shell/me";
import { RetentionNotice } from "@/features/shell/retention-notice";
import { Shell } from "@/features/shell/shell";
import { loadMe } from "@/features/sign-in/load-me";
import { signInPath } from "@/features/sign-in/paths";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const me = await loadMe();
  if (!me) redirect(signInPath((await headers()).get("x-debrief-path") ?? "/"));
  const retention = me.role === "admin" ? await prefetch((api) => api.admin.retention()) : undefined;

  return (
    <LiveProvider>
      <MeProvider initial={me}>
        <Shell>
          <RetentionNotice initial={retention} />
          {children}
        </Shell>
      </MeProvider>
    </LiveProvider>
  );
}
