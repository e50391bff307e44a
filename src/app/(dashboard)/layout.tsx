import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { AttentionCount } from "@/features/attention/attention-count";
import { loadOpenItems } from "@/features/attention/load-open-items";
import { LiveProvider } from "@/features/live/provider";
import { MeProvider } from "@/features/shell/me";
import { RetentionNotice } from "@/features/shell/retention-notice";
import { Shell } from "@/features/shell/shell";
import { WriteOutageNotice } from "@/features/shell/write-outage-notice";
import { loadMe } from "@/features/sign-in/load-me";
import { signInPath } from "@/features/sign-in/paths";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const me = await loadMe();
  if (!me) redirect(signInPath((await headers()).get("x-debrief-path") ?? "/"));
  const [retention, attention, health] = await Promise.all([
    me.role === "admin" ? prefetch((api) => api.admin.retention()) : undefined,
    loadOpenItems(),
    prefetch((api) => api.system.health()),
  ]);

  return (
    <LiveProvider>
      <MeProvider initial={me}>
        <Shell attentionCount={<AttentionCount initial={attention} />}>
          <WriteOutageNotice initial={health} className="mx-4 mt-4 sm:mx-8 print:hidden" />
          <RetentionNotice initial={retention} />
          {children}
        </Shell>
      </MeProvider>
    </LiveProvider>
  );
}
