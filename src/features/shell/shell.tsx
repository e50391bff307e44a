"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { OfflineNotice } from "@/features/live/offline-notice";
import { useLiveSummaries } from "@/features/live/use-live-summaries";
import { PaletteButton } from "@/features/palette/palette-button";
import { Logo } from "@/ui/logo";
import { Nav } from "./nav";
import { PersonMenu } from "./person-menu";

interface ShellProps {
  /** Shown beside Attention in the navigation. */
  attentionCount: ReactNode;
  children: ReactNode;
}

/** What surrounds every page. The window scrolls the content, so that it prints whole. */
export function Shell({ attentionCount, children }: ShellProps): ReactNode {
  useLiveSummaries();
  return (
    <>
      <a
        href="#content"
        className="fixed top-2 left-2 z-50 rounded-md bg-raised px-3 py-1.5 shadow-overlay not-focus:sr-only"
      >
        Skip to content
      </a>
      <header className="flex bg-canvas max-md:h-12 max-md:items-center max-md:border-b max-md:pr-2.5 max-md:pl-4 md:fixed md:inset-y-0 md:w-52 md:flex-col md:gap-3 md:border-r md:p-3 print:hidden">
        <Link href="/" prefetch={false} className="mr-auto flex rounded-md md:px-1.5 md:py-1.5">
          <Logo />
        </Link>
        <PaletteButton />
        <Nav attentionCount={attentionCount} />
        <PersonMenu />
      </header>
      <main id="content" className="min-w-0 max-md:pb-14 md:pl-52 print:p-0">
        {children}
      </main>
      <OfflineNotice />
    </>
  );
}
