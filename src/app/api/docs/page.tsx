import type { Metadata } from "next";
import type { ReactNode } from "react";
import { serverApi } from "@/features/api/server";
import { ApiReference } from "@/features/reference/api-reference";
import type { ApiDocument } from "@/features/reference/document";

export const metadata: Metadata = { title: "API reference" };

export default async function ApiDocsPage(): Promise<ReactNode> {
  const document = await (await serverApi()).reference.openapi();
  return <ApiReference document={document as unknown as ApiDocument} />;
}
