import "@fontsource-variable/inter/index.css";
import "./globals.css";
import type { Metadata } from "next";
import { connection } from "next/server";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import type { ReactNode } from "react";
import { ApiProvider } from "@/features/api/provider";
import { Toaster } from "@/ui/toaster";

export const metadata: Metadata = {
  title: { default: "Debrief", template: "%s · Debrief" },
  icons: "/icon.svg",
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // Scripts carry a nonce made for each request, so no page can be rendered ahead of time.
  await connection();
  return (
    <html lang="en">
      <body>
        <NuqsAdapter>
          <ApiProvider>{children}</ApiProvider>
        </NuqsAdapter>
        <Toaster />
      </body>
    </html>
  );
}
