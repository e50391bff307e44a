import type { Metadata } from "next";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { LinkSettings } from "@/features/links/link-settings";

export const metadata: Metadata = { title: "Links" };

export default async function LinksPage(): Promise<ReactNode> {
  return <LinkSettings initial={await prefetch((api) => api.links.list())} />;
}
