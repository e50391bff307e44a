import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Retention } from "@/features/storage/retention";
import { StorageByAgent } from "@/features/storage/storage-by-agent";

export const metadata: Metadata = { title: "Storage" };

export default function StoragePage(): ReactNode {
  return (
    <>
      <Retention />
      <StorageByAgent />
    </>
  );
}
