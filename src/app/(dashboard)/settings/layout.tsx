import type { ReactNode } from "react";
import { SettingsTabs } from "@/features/settings/settings-tabs";
import { Page } from "@/features/shell/page";
import { PageHeader } from "@/ui/headings";

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Page>
      <div className="space-y-3">
        <PageHeader title="Settings" />
        <SettingsTabs />
      </div>
      <div className="space-y-10">{children}</div>
    </Page>
  );
}
