import { randomUUID } from "node:crypto";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import type { AppRouter } from "@/server/api/root";
import { retryingFetch, type RetryOptions } from "./retry";

export interface ClientOptions extends RetryOptions {
  /** The server's address, such as `https://debrief.example.com`. */
  url: string;
  /** An agent's key or a personal key. */
  key: string;
}

export type Api = TRPCClient<AppRouter>;

const FILING = ["reports.create", "reports.createAs", "reports.createMany"];

export function connect({ url, key, ...retry }: ClientOptions): Api {
  const link = httpLink({
    url: new URL("/api/trpc", url),
    fetch: retryingFetch(retry),
    // Made once a call, so every retry carries the same key. A report's own `idempotency_key` comes first.
    headers: ({ op }) => ({
      authorization: `Bearer ${key}`,
      ...(FILING.includes(op.path) && { "idempotency-key": randomUUID() }),
    }),
  });
  return createTRPCClient<AppRouter>({ links: [link] });
}
