import type { ReactNode } from "react";
import { WriteOutageNotice } from "@/features/shell/write-outage-notice";
import { Card } from "@/ui/card";
import { Logo } from "@/ui/logo";

interface AuthPageProps {
  title: string;
  description?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** The frame of the pages that come before signing in. */
export function AuthPage({ title, description, footer, children }: AuthPageProps): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-6 bg-canvas px-4 pt-[14vh] pb-8">
      <Logo />
      <WriteOutageNotice className="w-full max-w-sm" />
      <Card className="w-full max-w-sm p-6 shadow-control">
        <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
        {description && <p className="mt-1 text-sm wrap-anywhere text-muted">{description}</p>}
        <div className="mt-5">{children}</div>
      </Card>
      {footer && <p className="max-w-xs text-center text-sm text-balance text-faint">{footer}</p>}
    </main>
  );
}
