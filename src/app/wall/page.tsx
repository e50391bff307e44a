import type { Metadata } from "next";
import type { ReactNode } from "react";
import { VisitorProvider } from "@/features/links/visitor-provider";
import { Wall } from "@/features/wall/wall";

export const metadata: Metadata = { title: "Wall" };

export default function WallPage(): ReactNode {
  return (
    <VisitorProvider>
      <Wall />
    </VisitorProvider>
  );
}
