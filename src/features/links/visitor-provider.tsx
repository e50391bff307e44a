"use client";

import { Unlink } from "lucide-react";
import { type ReactNode, useCallback, useState, useSyncExternalStore } from "react";
import { LINK_TOKEN } from "@/core/public-links";
import { ApiProvider } from "@/features/api/provider";
import { LiveProvider } from "@/features/live/provider";
import { EmptyState } from "@/ui/states";

function onHashChange(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** Whatever a mail or chat program has left around it, such as a full stop, is ignored. */
const readToken = (): string | null => LINK_TOKEN.exec(location.hash)?.[0] ?? null;

/** Runs its children as the holder of the link in the address, for as long as that link lasts. */
export function VisitorProvider({ children }: { children: ReactNode }): ReactNode {
  // Undefined on the server, which never sees a fragment.
  const token = useSyncExternalStore(onHashChange, readToken, () => undefined);
  if (token === undefined) return null;
  if (token === null)
    return (
      <NoLink title="This link is incomplete">Copy the whole address, with the part after the #.</NoLink>
    );
  return (
    <Visit key={token} token={token}>
      {children}
    </Visit>
  );
}

function Visit({ token, children }: { token: string; children: ReactNode }): ReactNode {
  const [hasEnded, setEnded] = useState(false);
  const end = useCallback(() => setEnded(true), []);
  // The providers go too, and with them all that was loaded.
  if (hasEnded) return <NoLink title="This link has ended">Ask whoever sent it for a new one.</NoLink>;
  return (
    <ApiProvider token={token} onUnauthorized={end}>
      <LiveProvider token={token} onEnded={end}>
        {children}
      </LiveProvider>
    </ApiProvider>
  );
}

function NoLink({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="grid min-h-dvh place-content-center">
      <h1 className="sr-only">Debrief</h1>
      <div role="alert">
        <EmptyState icon={Unlink} title={title}>
          {children}
        </EmptyState>
      </div>
    </main>
  );
}
