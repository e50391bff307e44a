"use client";

import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { httpBatchLink, isTRPCClientError, type TRPCLink } from "@trpc/client";
import { tap } from "@trpc/server/observable";
import { type ReactNode, useState } from "react";
import type { AppRouter } from "@/server/api/root";
import { fetchApi, inPeoplesWords } from "./failures";
import { trpc } from "./trpc";

const RETRIES = 2;

/** Asking again cannot help when the server has refused the request itself. */
function mayRetry(failures: number, error: Error): boolean {
  const refused = isTRPCClientError<AppRouter>(error) && (error.data?.httpStatus ?? 500) < 500;
  return !refused && failures < RETRIES;
}

const wordRefusals: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) =>
    next(op).pipe(tap({ error: (error) => void (error.message = inPeoplesWords(error.message, op.input)) }));

interface Credential {
  /** A public link's token, to call with in place of the browser's sign-in. */
  token?: string;
  onUnauthorized?: () => void;
}

function createClients({ token, onUnauthorized }: Credential): {
  queries: QueryClient;
  api: ReturnType<typeof trpc.createClient>;
} {
  return {
    queries: new QueryClient({
      queryCache: new QueryCache({
        onError(error) {
          if (isTRPCClientError<AppRouter>(error) && error.data?.code === "UNAUTHORIZED") onUnauthorized?.();
        },
      }),
      defaultOptions: {
        queries: { retry: mayRetry, staleTime: 30_000 },
        // A change made offline should fail at once, not take effect unwatched later.
        mutations: { networkMode: "always" },
      },
    }),
    api: trpc.createClient({
      links: [
        wordRefusals,
        httpBatchLink({
          url: "/api/trpc",
          fetch: fetchApi,
          maxItems: 20,
          methodOverride: "POST",
          headers: token ? { authorization: `Bearer ${token}` } : {},
        }),
      ],
    }),
  };
}

export function ApiProvider({ children, ...credential }: Credential & { children: ReactNode }): ReactNode {
  // Made for each render on the server, so that no two readers share a cache.
  const [{ queries, api }] = useState(() => createClients(credential));
  return (
    <trpc.Provider client={api} queryClient={queries}>
      <QueryClientProvider client={queries}>{children}</QueryClientProvider>
    </trpc.Provider>
  );
}
