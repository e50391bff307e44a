import type { Metadata } from "next";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { Webhooks } from "@/features/webhooks/webhooks";

export const metadata: Metadata = { title: "Webhooks" };

export default async function WebhooksPage(): Promise<ReactNode> {
  return <Webhooks initial={await prefetch((api) => api.webhooks.list())} />;
}
