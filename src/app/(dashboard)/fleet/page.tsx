import type { Metadata } from "next";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { Fleet } from "@/features/fleet/fleet";
import { Page } from "@/features/shell/page";

export const metadata: Metadata = { title: "Compare" };

export default async function FleetPage(): Promise<ReactNode> {
  return (
    <Page width="wide">
      <Fleet initialTypes={await prefetch((api) => api.series.types())} />
    </Page>
  );
}
