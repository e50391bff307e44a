import type { Metadata } from "next";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { People } from "@/features/people/people";

export const metadata: Metadata = { title: "People" };

export default async function PeoplePage(): Promise<ReactNode> {
  return <People initial={await prefetch((api) => api.people.list())} />;
}
