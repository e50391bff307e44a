import type { Metadata } from "next";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { Fleet } from "@/features/fleet/fleet";
import { loadFleet } from "@/features/fleet/load-fleet";
import { Page } from "@/features/shell/page";

export const metadata: Metadata = { title: "Compare" };

export default async function FleetPage(props: { searchParams: Promise<SearchParams> }): Promise<ReactNode> {
  return (
    <Page width="wide">
      <Fleet loaded={await loadFleet(await props.searchParams)} />
    </Page>
  );
}
