import type { Metadata } from "next";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { Feed } from "@/features/feed/feed";
import { loadFeed } from "@/features/feed/load-feed";

export const metadata: Metadata = { title: "Reports" };

export default async function ReportsPage(props: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  return <Feed loaded={await loadFeed(await props.searchParams)} />;
}
