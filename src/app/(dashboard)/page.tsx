import type { Metadata } from "next";
import { createLoader, type SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { prefetch } from "@/features/api/server";
import { CatchUp } from "@/features/catch-up/catch-up";
import { catchUpParams } from "@/features/catch-up/params";
import { MyNumbers } from "@/features/my-numbers/my-numbers";
import { Onboarding } from "@/features/onboarding/onboarding";
import { Overview } from "@/features/overview/overview";
import { overviewParams } from "@/features/overview/params";
import { Page } from "@/features/shell/page";

export const metadata: Metadata = { title: "Overview" };

const readParams = createLoader({ ...overviewParams, ...catchUpParams });

export default async function OverviewPage(props: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const { hours, ...filters } = await readParams(props.searchParams);
  const [overview, numbers, catchUp] = await Promise.all([
    prefetch((api) => api.series.overview(filters)),
    // Sums depend on the reader's time zone, which only the browser knows.
    prefetch((api) => api.myNumbers.list({ sums: false })),
    prefetch((api) => api.catchUp.get({ hours: hours ?? undefined })),
  ]);
  if (overview?.agents.length === 0) {
    const newest = await prefetch((api) => api.reports.list({ limit: 1 }));
    if (newest?.reports.length === 0) return <Onboarding />;
  }

  const [first, ...others] =
    overview?.agents.flatMap(({ cards }) => cards.flatMap((card) => card.series)) ?? [];
  const isOnlyReport =
    !filters.search && !filters.archived && others.length === 0 && first?.report_count === 1;

  return (
    <Page width="wide">
      <Overview initial={overview}>
        <MyNumbers initial={numbers} />
        <CatchUp initial={catchUp} onlyReportId={isOnlyReport ? first.latest.id : undefined} />
      </Overview>
    </Page>
  );
}
