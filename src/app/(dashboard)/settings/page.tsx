import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ChangePassword } from "@/features/account/change-password";
import { PersonalKeys } from "@/features/account/personal-keys";
import { Profile } from "@/features/account/profile";
import { prefetch } from "@/features/api/server";
import { OwnConnections } from "@/features/connections/own-connections";

export const metadata: Metadata = { title: "Settings" };

export default async function AccountPage(): Promise<ReactNode> {
  return (
    <>
      <Profile />
      <ChangePassword />
      <OwnConnections initial={await prefetch((api) => api.connections.mine())} />
      <PersonalKeys initial={await prefetch((api) => api.account.keys())} />
    </>
  );
}
