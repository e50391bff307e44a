import type { ComponentProps, ReactNode } from "react";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { useMe } from "@/features/shell/me";
import { CodeSnippet } from "@/ui/code-snippet";
import { Section } from "@/ui/headings";
import { PendingState } from "@/ui/states";
import { ConnectionTable } from "./connection-table";

type TableProps = ComponentProps<typeof ConnectionTable>;

interface ConnectedAppsProps extends Pick<TableProps, "of" | "onRevoke"> {
  query: ComponentProps<typeof PendingState>["query"] & { data?: Pick<TableProps, "connections"> };
  howToConnect: string;
  /** Said instead where hosted apps cannot reach this server. */
  ifUnreachable: string;
}

export function ConnectedApps({
  query,
  howToConnect,
  ifUnreachable,
  ...table
}: ConnectedAppsProps): ReactNode {
  const { public_url } = useMe();
  useLiveRefresh(["connection_changed"], query.refetch);
  const isReachable = public_url.startsWith("https:");

  return (
    <Section title="Connected apps" description={isReachable ? howToConnect : ifUnreachable}>
      <div className="space-y-3">
        {isReachable && <CodeSnippet code={`${public_url}/mcp`} label="connector address" />}
        {query.data ? (
          <ConnectionTable {...query.data} {...table} />
        ) : (
          <PendingState query={query} rows={0} />
        )}
      </div>
    </Section>
  );
}
