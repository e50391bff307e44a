"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import type { LinkSubject } from "@/core/public-links";
import { pagesFrom } from "@/features/api/paging";
import { type Outputs, trpc } from "@/features/api/trpc";
import { useLiveRefresh } from "@/features/live/use-live-refresh";
import { useMe } from "@/features/shell/me";
import { Button } from "@/ui/button";
import { ConfirmDialog } from "@/ui/confirm-dialog";
import { LoadMore } from "@/ui/load-more";
import { PendingState } from "@/ui/states";
import { Table, Td, Th } from "@/ui/table";
import { DateTime } from "@/ui/time/date-time";
import { formatDate } from "@/ui/time/format";
import { RelativeTime } from "@/ui/time/relative-time";

export type LinkPage = Outputs["links"]["list"];

interface LinkListProps {
  /** Only the links to this report. */
  reportId?: string;
  /** Only the person's own links of this kind. */
  shows?: LinkSubject;
  initial?: LinkPage;
  /** Shown when there are none. */
  empty?: ReactNode;
}

export function LinkList({ reportId, shows, initial, empty }: LinkListProps): ReactNode {
  // No event tells of a visit, so the list is asked for again whenever its tab is returned to.
  const query = trpc.links.list.useInfiniteQuery(
    { report_id: reportId, shows, own: shows !== undefined },
    { ...pagesFrom(initial), staleTime: 0 },
  );
  useLiveRefresh([], query.refetch);
  const links = query.data?.pages.flatMap((page) => page.links);
  if (!links) return <PendingState query={query} rows={1} />;
  if (links.length === 0) return empty;

  return (
    <div>
      <Table label="Links">
        <thead>
          <tr>
            <Th className="sm:w-1/2">Link</Th>
            <Th className="max-sm:hidden">Made</Th>
            <Th>Last used</Th>
            <Th>Ends</Th>
            <Th>
              <span className="sr-only">Actions</span>
            </Th>
          </tr>
        </thead>
        <tbody>
          {links.map((link) => (
            <LinkRow key={link.id} link={link} namesSubject={!reportId && !shows} />
          ))}
        </tbody>
      </Table>
      {query.hasNextPage && <LoadMore key={links.at(-1)?.id} className="mt-2" onNear={query.fetchNextPage} />}
    </div>
  );
}

function LinkRow({
  link,
  namesSubject,
}: {
  link: LinkPage["links"][number];
  namesSubject: boolean;
}): ReactNode {
  const { id, report, label, made_by, created_at, last_used_at, expires_at } = link;
  const { links } = trpc.useUtils();
  const revoke = trpc.links.revoke.useMutation({ onSettled: () => links.list.invalidate() });
  const maker = made_by !== useMe().email && `Made by ${made_by}`;
  const details = [namesSubject && label, maker].filter(Boolean).join(" · ");
  const name = label ?? report?.title ?? "Wall";

  function heading(): ReactNode {
    if (!namesSubject) return label ?? <span className="text-muted">No name</span>;
    if (!report) return "Wall";
    return (
      <Link href={`/reports/${report.id}/links`} prefetch={false} className="rounded-xs hover:underline">
        <bdi>{report.title}</bdi>
      </Link>
    );
  }

  return (
    <tr>
      <Td className="wrap-anywhere">
        <p className="line-clamp-2">{heading()}</p>
        {details && <p className="text-xs text-faint">{details}</p>}
      </Td>
      <Td className="text-muted max-sm:hidden">
        <RelativeTime at={created_at} />
      </Td>
      <Td className="text-muted">{last_used_at ? <RelativeTime at={last_used_at} /> : "Never"}</Td>
      <Td className="text-muted">
        {expires_at ? (
          <DateTime at={expires_at} format={formatDate} className="whitespace-nowrap" />
        ) : (
          "When revoked"
        )}
      </Td>
      <Td end className="max-sm:px-1">
        <ConfirmDialog
          trigger={
            <Button variant="ghost" size="sm" aria-label={`Revoke ${name}`}>
              Revoke
            </Button>
          }
          title={`Revoke the link “${name}”?`}
          description="It stops working at once, even where it is open. What was downloaded or printed stays with its visitors."
          confirmLabel="Revoke link"
          onConfirm={() => revoke.mutateAsync({ id })}
        />
      </Td>
    </tr>
  );
}
